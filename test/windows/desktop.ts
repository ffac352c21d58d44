// Run by scripts/check-windows.ts under Wine. It makes its own window and its own key presses.

import assert from 'node:assert/strict'
import { mkdtempSync, statSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { waitFor } from '../../rig/wait.ts'
import { createScope } from '../../src/core/runtime/scope.ts'
import { desktopFolder, isPlaceholder } from '../../src/desktop/files.ts'
import { parseHotkey } from '../../src/desktop/hotkey.ts'
import { library, loadKoffi } from '../../src/desktop/koffi.ts'
import { devicePaths } from '../../src/desktop/systems/windows-displays.ts'
import { openWindows, ownerTitles, untitledWindows } from '../../src/desktop/systems/windows.ts'
import { evidenceIn } from '../../src/services/workspace/authorship/evidence.ts'
import { targetsOf } from '../../src/services/workspace/authorship/targets.ts'
import { statsOf } from '../../src/services/workspace/watch/disk.ts'
import { ALT, CTRL, openNotepad, press, user } from './person.ts'

const createWindow = user(
  'void * __stdcall CreateWindowExW(uint32_t, str16, str16, uint32_t, int, int, int, int, void *, void *, void *, void *)',
)
const setForeground = user('int __stdcall SetForegroundWindow(void *window)')
const registerHotKey = user(
  'int __stdcall RegisterHotKey(void *window, int id, uint32_t modifiers, uint32_t key)',
)
const VISIBLE_WINDOW = 0x10cf0000

let presses = 0
const scope = createScope(assert.ifError)
const system = openWindows(scope, () => presses++)
const presence = async () => (await system.presence())!

await test("Koffi's binary works without its main package: a function, a struct and a decoded pointer", () => {
  assert.throws(() => createRequire(import.meta.url).resolve('koffi'), { code: 'MODULE_NOT_FOUND' })
  const [koffi, kernel] = [loadKoffi(), library('kernel32.dll')]
  assert.equal(kernel('uint32_t __stdcall GetCurrentProcessId()')(), process.pid)
  koffi.struct('POINT', { x: 'int32_t', y: 'int32_t' })
  const contains = user('int __stdcall PtInRect(void *rectangle, POINT point)')
  const wide = Int32Array.of(0, 0, 100, 10)
  assert.deepEqual([contains(wide, { x: 50, y: 5 }), contains(wide, { x: 5, y: 50 })], [1, 0])
  const commandLine = kernel<unknown>('void * __stdcall GetCommandLineW()')()
  assert.equal(koffi.decode(commandLine, 'uint16_t'), '"'.charCodeAt(0))
})

await test('a window without a title is told from one whose title cannot be asked for', async (context) => {
  const isUntitled = untitledWindows()
  const file = join(mkdtempSync(join(tmpdir(), 'tandem-')), 'a.txt')
  writeFileSync(file, '')
  const { window, removeTitle, close } = await openNotepad(context, file)
  assert.equal(isUntitled(window), false)
  removeTitle()
  assert.equal(isUntitled(window), true)
  await close()
  assert.equal(isUntitled(window), false)
})

await test('a dialog has the titles of the windows that it belongs to', () => {
  const create = user(
    'uintptr_t __stdcall CreateWindowExW(uint32_t, str16, str16, uint32_t, int, int, int, int, uintptr_t, void *, void *, void *)',
  )
  const ownedBy = (owner, title) => create(0, 'STATIC', title, 0, 0, 0, 300, 200, owner, null, null, null)
  const main = ownedBy(0, 'KeePass 密码箱')
  const inner = ownedBy(ownedBy(main, 'Edit entry'), 'Confirm')
  assert.deepEqual([main, inner].map(ownerTitles()), [[], ['Edit entry', 'KeePass 密码箱']])
})

await test('a monitor has a device path, and a stale handle has none', () => {
  const primary = user('uintptr_t __stdcall MonitorFromWindow(void *window, uint32_t otherwise)')(null, 1)
  const pathOf = devicePaths()
  assert.match(pathOf(primary) ?? '', /^\\\\\?\\DISPLAY#.+#\{[\da-f-]{36}\}$/i)
  assert.equal(pathOf(0x7fff), undefined)
})

await test('the foreground window gives its program and its title, which is evidence for its file', async () => {
  assert.equal(process.platform, 'win32')
  setForeground(
    createWindow(0, 'STATIC', '周报 🐋.txt - Editor', VISIBLE_WINDOW, 0, 0, 300, 200, null, null, null, null),
  )
  press(0x58)
  const { window, locked, idleMs } = await presence()
  assert.deepEqual(
    { window, locked },
    { window: { app: 'node.exe', title: '周报 🐋.txt - Editor' }, locked: false },
  )
  const subject = { path: 'C:\\work\\周报 🐋.txt', root: 'C:\\work', effect: 'modified' } as const
  assert.equal(evidenceIn([{ window, idleMs, awayMs: idleMs }], subject)?.kind, 'file')
})

await test('idle time grows, and a key resets it', async () => {
  await waitFor('the idle time to grow', async () => (await presence()).idleMs >= 1400)
  press(0x58)
  assert.ok((await presence()).idleMs < 1000)
})

await test('the hotkey fires for its combination only, and not once it is cleared', async () => {
  assert.equal(await system.setHotkey(parseHotkey('Ctrl+Alt+A')), 'registered')
  press(CTRL, 0x41)
  press(CTRL, ALT, 0x41)
  await waitFor('the hotkey', () => presses > 0)
  await system.setHotkey(undefined)
  press(CTRL, ALT, 0x41)
  // Presses are read in order, so the one above would be counted by the time that this one is.
  await system.setHotkey(parseHotkey('Ctrl+Alt+B'))
  press(CTRL, ALT, 0x42)
  await waitFor('the next hotkey', () => presses > 1)
  assert.equal(presses, 2)
})

await test('a combination that is already registered is a conflict', async () => {
  assert.ok(registerHotKey(null, 99, 2, 0x71))
  assert.equal(await system.setHotkey(parseHotkey('Ctrl+F2')), 'taken')
})

await test('the Desktop is found, and a small local file is no placeholder', () => {
  assert.match(desktopFolder() ?? '', /^C:\\.*Desktop$/)
  const file = join(mkdtempSync(join(tmpdir(), 'tandem-')), 'a.txt')
  writeFileSync(file, 'small')
  assert.equal(isPlaceholder(file, Object.assign(statSync(file), { blocks: 0 })), false)
  assert.equal(isPlaceholder(file, Object.assign(statSync(file), { blocks: 0, size: 50_000 })), true)
})

await test("PowerShell's paths resolve as on Windows", () => {
  const names = targetsOf({
    text: 'cd sub; Set-Content .\\a.txt x',
    dialect: 'powershell',
    workdir: 'C:\\work',
  })
  assert.deepEqual(
    [names('C:\\work\\sub\\a.txt', 'created'), names('C:\\work\\a.txt', 'created')],
    ['argument', undefined],
  )
})

await test('a name that differs in case alone is not the file', () => {
  const dir = mkdtempSync(join(tmpdir(), 'tandem-'))
  writeFileSync(join(dir, 'Plan.txt'), 'text')
  assert.deepEqual([statsOf(join(dir, 'Plan.txt'))?.size, statsOf(join(dir, 'plan.txt'))], [4, null])
})

await scope.close()
