import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test, vi } from 'vitest'
import { waitFor } from '../../../rig/wait.ts'
import { detectSystem } from '../../../src/desktop/detect.ts'
import { desktopFolder } from '../../../src/desktop/files.ts'
import { formatHotkey, parseHotkey } from '../../../src/desktop/hotkey.ts'
import { connectDesktop } from '../../../src/desktop/index.ts'
import { tempDir, writeFiles } from '../../support/files.ts'
import { testScope } from '../../support/scope.ts'

test.each([
  ['win32', {}, 'windows'],
  ['darwin', {}, 'macos'],
  ['linux', { DISPLAY: ':0' }, 'x11'],
  ['linux', { DISPLAY: ':0', WAYLAND_DISPLAY: 'wayland-0' }, 'wayland'],
  ['linux', {}, 'no display'],
  ['linux', { DISPLAY: ':0', WSL_DISTRO_NAME: 'Debian' }, 'WSL'],
  ['linux', { DISPLAY: 'localhost:10', SSH_CONNECTION: 'x' }, 'SSH'],
  ['darwin', { SSH_TTY: 'x' }, 'SSH'],
] as const)('%s with %o is %s', (platform, env, expected) => {
  const system = detectSystem(platform, env)
  expect(typeof system === 'string' ? system : system.en).toContain(expected)
})

test('a helper that exits at once is tried a few times, ever more slowly, with one explanation', async () => {
  const dir = tempDir()
  writeFiles(dir, { 'helper.cjs': `require('fs').appendFileSync(__dirname + '/launches', 'x')` })
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  const reasons: unknown[] = []
  const desktop = connectDesktop(testScope().scope, {
    system: 'x11',
    helperFile: pathToFileURL(join(dir, 'helper.cjs')),
    onHotkey() {},
    onStatus: ({ absent }) => reasons.push(absent?.en),
  })
  await vi.advanceTimersByTimeAsync(1)
  for (const [index, pause] of [1000, 4000, 15_000, 60_000, 86_400_000].entries()) {
    await waitFor('the helper to exit', () => reasons.length > index)
    await vi.advanceTimersByTimeAsync(pause)
  }
  expect(readFileSync(join(dir, 'launches'), 'utf8')).toBe('xxxxx')
  expect(vi.getTimerCount()).toBe(0)
  expect(new Set(reasons)).toEqual(new Set(['the desktop cannot be reached (its helper stopped)']))
  expect(await desktop.presence()).toBeUndefined()
})

test.each([
  [undefined, ['open', 'presence', 'setHotkey']],
  [true, ['open', 'presence', 'setHotkey', 'askToCapture']],
])('with wantsCapture %s, the helper is asked %j', async (wantsCapture, expected) => {
  const dir = tempDir()
  writeFiles(dir, {
    'helper.mjs': `import { serveParent } from '${new URL('../../../src/core/ipc/rpc-server.ts', import.meta.url).href}'
      const asked = []
      const noting = (name) => [name, () => (asked.push(name), { asked })]
      serveParent(() => Object.fromEntries(['open', 'presence', 'setHotkey', 'askToCapture'].map(noting)))`,
  })
  const ready = Promise.withResolvers<unknown>()
  const desktop = connectDesktop(testScope().scope, {
    system: 'macos',
    helperFile: pathToFileURL(join(dir, 'helper.mjs')),
    onHotkey() {},
    onStatus: ready.resolve,
  })
  if (wantsCapture) desktop.askToCapture()
  await ready.promise
  await desktop.setHotkey(undefined)
  const { asked } = (await waitFor('an answer', desktop.presence)) as any
  expect([...new Set(asked)]).toEqual(expected)
})

test.each([
  ['Ctrl+Alt+A', 'Ctrl+Alt+A'],
  [' shift + cmd + f2 ', 'Shift+Win+F2'],
  ['ｃｔｒｌ＋space', 'Ctrl+Space'],
  ['F9', 'F9'],
  ['A', undefined],
  ['Shift+A', undefined],
  ['Ctrl+', undefined],
  ['Hyper+A', undefined],
  ['Ctrl+F13', undefined],
])('the hotkey "%s" reads as %s', (typed, expected) => {
  const hotkey = parseHotkey(typed)
  expect(hotkey && formatHotkey(hotkey)).toBe(expected)
})

test.runIf(process.platform === 'linux')('the Desktop is found under its translated name', () => {
  const home = tempDir()
  vi.stubEnv('HOME', home).stubEnv('XDG_CONFIG_HOME', undefined)
  onTestFinished(() => void vi.unstubAllEnvs())
  expect(desktopFolder()).toBeUndefined()
  writeFiles(home, { '桌面/a.txt': '', '.config/user-dirs.dirs': 'XDG_DESKTOP_DIR="$HOME/桌面"\n' })
  expect(desktopFolder()).toBe(join(home, '桌面'))
})
