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

test('the linter holds the import directions, for a feature that it has never heard of too, and refuses cycles', async () => {
  const refused = {
    'src/core/text/a.ts': '../../host/index.ts',
    'src/host/b.ts': '../features/feature.ts',
    'src/host/c.ts': '@deepseek-ai/cordis',
    'src/features/lens/d.ts': '../brand-new/index.ts',
    'src/features/brand-new/deep/d.ts': '../../lens/index.ts',
    'src/features/brand-new/client/d.ts': '../../lens/client/index.ts',
    'src/features/lens/e.ts': '../../host/versions/dsh.ts',
    'src/features/lens/client/f.ts': '../../../core/storage/store.ts',
    'src/services/presence/i.ts': '../../features/feature.ts',
    'src/compat/h.ts': '../host/versions/sessions.ts',
    'src/client/g.ts': 'node:fs',
    'src/cli/one.ts': './two.ts',
    'src/cli/two.ts': './one.ts',
  }
  const allowed = {
    'src/features/brand-new/a.ts': '../../services/presence/index.ts',
    'src/features/brand-new/deep/b.ts': '../a.ts',
    'src/features/brand-new/client/c.ts': '../../../core/text/language.ts',
  }
  const dir = tempDir()
  for (const file of ['.oxlintrc.json', 'scripts/lint-layers.ts'])
    cpSync(join(PROJECT_ROOT, file), join(dir, file))
  for (const [file, from] of Object.entries({ ...refused, ...allowed }))
    writeFiles(dir, { [file]: `export ${from.startsWith('.') ? 'type ' : ''}{ X } from '${from}'\n` })
  const linter = join(PROJECT_ROOT, 'node_modules/oxlint/bin/oxlint')
  const report = await run(process.execPath, [linter, '--format', 'unix', 'src'], { cwd: dir }).catch(String)
  const faults = report.split('\n').filter((line) => /no-restricted-imports|layers|no-cycle/.test(line))
  expect(new Set(faults.map((line) => line.split(':')[0]))).toEqual(new Set(Object.keys(refused)))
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
