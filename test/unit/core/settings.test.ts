import { lstatSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { settingsReference } from '../../../scripts/settings-reference.ts'
import { createSettings } from '../../../src/core/settings/service.ts'
import { openStore } from '../../../src/core/storage/store.ts'
import { FEATURES } from '../../../src/features/all.ts'
import { tempDir, writeFiles } from '../../support/files.ts'
import { testScope } from '../../support/scope.ts'

function load(content?: string | Uint8Array, dir = tempDir()) {
  if (content !== undefined) writeFiles(dir, { 'settings.json': content })
  const store = openStore(dir)
  onTestFinished(store.close)
  const file = join(dir, 'settings.json')
  const settings = createSettings({
    scope: testScope().scope,
    store,
    file,
    features: FEATURES,
    rowConfig: undefined,
    onChange: async () => {},
  })
  return { settings, text: () => readFileSync(file, 'utf8') }
}

const CLEAN = '{\n  "lens": {\n    "keepDoneMs": 5\n  }\n}\n'

test.each([
  ['a byte order mark', `\uFEFF${CLEAN}`],
  ['Windows line ends', CLEAN.replaceAll('\n', '\r\n')],
  ['comments and trailing commas', '// 我的设置\n{"lens": {"keepDoneMs": 5, /* short */},}'],
])('a file with %s reads like a clean one, and survives a save', async (_name, content) => {
  const { settings, text } = load(content)
  expect(settings.current()).toEqual(load(CLEAN).settings.current())
  await settings.patch({ lens: { enabled: false }, trail: { maxEntries: 2 } })
  expect(settings.problems()).toEqual([])
  expect(settings.current()).toMatchObject({
    lens: { enabled: false, keepDoneMs: 5 },
    trail: { maxEntries: 2 },
  })
  expect(text().match(/我的设置|short/g)).toEqual(content.match(/我的设置|short/g))
})

test.each(['', '\n', '// nothing yet'])('the file %j sets nothing, and can be saved to', async (content) => {
  const { settings } = load(content)
  await settings.patch({ lens: { keepDoneMs: 5 } })
  expect(settings.current().lens).toEqual({ ...load().settings.current().lens, keepDoneMs: 5 })
})

test.each([
  [Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'), 'Save it as UTF-8'],
  ['{\n "lens": {"enabled": true\n "keepDoneMs": 5}}', 'line 3, column 2: comma expected'],
  ['{"trail": {"dirs": ["C:\\Users\\me"]}}', 'backslash'],
  ['{“lens”：{}}', 'straight double quotes'],
  ['{"lens": {"enabled": false}, "lens": {}}', 'lens is written twice'],
  ['{"lens": {"enabled": False}}', 'column 22: invalid symbol. lens.enabled must be true or false'],
  ['[]', 'must be an object'],
  ['{"lens": false}', 'lens must be an object with any of these keys: enabled, size, density'],
  ['{"lenz": {"enabled": false}}', 'lenz.enabled names no feature. The features are: trail, documents, lens'],
  ['{"__proto__": {"enabled": false}}', '__proto__.enabled names no feature'],
  ['{"lens": {"constructor": 1}}', 'lens.constructor is not a setting'],
  ['{"trail": {"maxEntries": 1.5}}', 'trail.maxEntries must be a whole number from 1 to 50'],
  ['{"trail": {"dirs": ["Desktop"]}}', 'trail.dirs must be a list of at most 20 folders'],
  [' '.repeat(1024 * 1024 + 1), 'larger than 1 MB'],
])('broken file %# is reported with its cause', (content, cause) => {
  const { settings } = load(content)
  expect(settings.problems()).toMatchObject([{ en: expect.stringContaining(cause) }])
  expect(settings.current()).toEqual(load().settings.current())
})

test('a refusal never repeats the value, which may be a secret', async () => {
  await expect(load().settings.patch({ lens: { keepDoneMs: 'hunter2' } })).rejects.toThrow(
    /^(?!.*hunter2)lens\.keepDoneMs/,
  )
})

test.skipIf(process.platform === 'win32')('a settings file that is a link stays one', async () => {
  const dir = tempDir()
  writeFiles(dir, { 'dotfiles/tandem.json': CLEAN })
  symlinkSync(join(dir, 'dotfiles/tandem.json'), join(dir, 'settings.json'))
  await load(undefined, dir).settings.patch({ lens: { keepDoneMs: 6 } })
  expect(lstatSync(join(dir, 'settings.json')).isSymbolicLink()).toBe(true)
})

test('docs/settings.md matches the schemas (npm run fix rewrites it)', () => {
  expect(readFileSync(new URL('../../../docs/settings.md', import.meta.url), 'utf8')).toBe(
    settingsReference(FEATURES),
  )
})
