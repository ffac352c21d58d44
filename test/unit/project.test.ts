import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { run } from '../../rig/run.ts'
import { PROJECT_ROOT } from '../../scripts/bundle.ts'
import { tempDir, writeFiles } from '../support/files.ts'
import { needProgram } from '../support/programs.ts'

test('the package depends on no part of dsh', () => {
  expect(JSON.stringify({ ...manifest, description: '' })).not.toContain('@deepseek-ai/')
})

test('the linter holds the import directions', async () => {
  const imports = {
    'src/core/a.ts': '../host/index.ts',
    'src/host/b.ts': '../features/feature.ts',
    'src/host/c.ts': '@deepseek-ai/cordis',
    'src/features/lens/d.ts': '../trail/index.ts',
    'src/features/lens/e.ts': '../../host/versions/dsh.ts',
    'src/features/lens/client/f.ts': '../../../core/store.ts',
    'src/compat/h.ts': '../host/versions/sessions.ts',
    'src/client/g.ts': 'node:fs',
  }
  const dir = tempDir()
  cpSync(join(PROJECT_ROOT, '.oxlintrc.json'), join(dir, '.oxlintrc.json'))
  writeFiles(
    dir,
    Object.fromEntries(
      Object.entries(imports).map(([file, from]) => [file, `export { x } from '${from}'\n`]),
    ),
  )
  const linter = join(PROJECT_ROOT, 'node_modules/oxlint/bin/oxlint')
  const report = await run(process.execPath, [linter, '--format', 'unix'], { cwd: dir }).catch(String)
  const refused = report.split('\n').filter((line) => line.includes('no-restricted-imports'))
  expect(new Set(refused.map((line) => line.split(':')[0]))).toEqual(new Set(Object.keys(imports)))
})

test('a missing program skips with its install line, and fails in CI', () => {
  const skip = vi.fn() as never
  vi.spyOn(console, 'warn').mockImplementationOnce(() => {})
  needProgram({ skip }, 'chromium', { PATH: '' })
  expect(skip).toHaveBeenCalledWith(expect.stringContaining('apt-get install chromium'))
  expect(() => needProgram({ skip }, 'chromium', { PATH: '', CI: 'true' })).toThrow(
    'apt-get install chromium',
  )
})
