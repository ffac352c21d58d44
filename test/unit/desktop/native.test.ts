// Windows and macOS, with their libraries stood in for.

import { afterEach, expect, test, vi } from 'vitest'
import { capture } from '../../../src/desktop/capture.ts'
import { parseHotkey } from '../../../src/desktop/hotkey.ts'
import { openMacos } from '../../../src/desktop/systems/macos.ts'
import { openWindows } from '../../../src/desktop/systems/windows.ts'
import { isExcluded } from '../../../src/features/screen/camera/masking.ts'
import { testScope } from '../../support/scope.ts'

const desk = vi.hoisted(() => ({
  windows: [] as unknown[],
  mayRecord: true,
  prompts: 0,
  lastError: 0,
  connectState: undefined as number | undefined,
}))

vi.mock('../../../src/desktop/systems/macos-hotkey.ts', () => ({ carbonHotkey() {} }))

vi.mock('../../../src/desktop/koffi.ts', async (original) => {
  const programs = { 1: 'C:\\Edge\\msedge.exe', 2: 'C:\\Tools\\bare.exe' }
  const functions = {
    OpenProcess: (_access, _inherit, pid) => programs[pid],
    QueryFullProcessImageNameW: (path, _flags, name) => name.write(path, 'utf16le'),
    GetWindowTextLengthW: (window) => ((desk.lastError = window === 404 ? 1400 : 0), 0),
    GetWindow: (window) => (window === 8 ? 9 : 0),
    GetWindowTextW: (window, text) => (window === 9 ? text.write('My Vault', 'utf16le') : 0),
    GetLastError: () => desk.lastError,
    CGPreflightScreenCaptureAccess: () => desk.mayRecord,
    CGRequestScreenCaptureAccess: () => desk.prompts++,
    GetLastInputInfo: () => 1,
    OpenInputDesktop: () => 1,
    RegisterHotKey: () => 1,
    WTSQuerySessionInformationW(_server, _session, _kind, answer) {
      answer[0] = { value: desk.connectState }
      return Number(desk.connectState !== undefined)
    },
    CGSessionCopyCurrentDictionary: () => ({}),
    CGWindowListCopyWindowInfo: () => desk.windows,
    CFArrayGetCount: (array) => array.length,
    CFArrayGetValueAtIndex: (array, index) => array[index],
    CFStringCreateWithCString: (_allocator, text) => text,
    CFDictionaryGetValue(dictionary, key) {
      const value = dictionary[key]
      return value === undefined ? null : typeof value === 'object' ? value : { value }
    },
    CFNumberGetValue: ({ value }, _type, into) => into.set([value]),
    CFStringGetCString: ({ value }, buffer, size) => value.length < size && buffer.write(`${value}\0`) > 0,
  }
  return {
    ...(await original<object>()),
    loadKoffi: () => ({ decode: ({ value }) => value }),
    library: () => (prototype) => functions[/(\w+)\(/.exec(prototype)![1]] ?? (() => 0),
  }
})

vi.mock('node-screenshots', () => {
  const monitor = {
    isPrimary: () => true,
    x: () => 0,
    y: () => 0,
    width: () => 1000,
    height: () => 800,
    scaleFactor: () => 2,
    captureImageSync: () => ({ width: 2000, height: 1600, toRawSync() {} }),
  }
  return { Monitor: { all: () => [monitor] }, Window: { all: () => desk.windows } }
})

afterEach(() => {
  vi.unstubAllGlobals()
  desk.mayRecord = true
})

async function listedOn(platform: string, ...windows: unknown[]) {
  desk.windows = windows
  vi.stubGlobal('process', { ...process, platform, env: {} })
  return (await capture(''))!.windows?.slice(0, windows.length)
}

function fails(): never {
  throw new Error('unreadable')
}

const onWindows = (pid: number, rest = {}) => ({
  id: () => 1,
  pid: () => pid,
  appName: () => 'Microsoft Edge',
  title: () => 'Recipes',
  isMinimized: () => false,
  isFocused: () => false,
  x: () => 0,
  y: () => 0,
  width: () => 400,
  height: () => 300,
  ...rest,
})

const onMacos = (app: string, rest = {}) => ({
  kCGWindowOwnerName: app,
  kCGWindowLayer: 0,
  kCGWindowAlpha: 1,
  kCGWindowBounds: { X: 10, Y: 20.5, Width: 400, Height: 300 },
  ...rest,
})

test.each([
  ['its file name', onWindows(1), ['msedge.exe'], true],
  ['its description', onWindows(1), ['microsoft edge'], true],
  ['no entry of its own', onWindows(1), ['vault'], false],
  ['only a file name, excluded', onWindows(2, { appName: fails }), ['bare.exe'], true],
  ['only a file name, not excluded', onWindows(2, { appName: fails }), ['vault'], false],
  ['a process that cannot be opened', onWindows(3, { appName: () => '' }), ['vault'], true],
  ['an unreadable title', onWindows(1, { title: fails }), ['vault'], true],
  ['an excluded owner', onWindows(1, { id: () => 8 }), ['vault'], true],
  ['another owner', onWindows(1, { id: () => 8 }), ['bank'], false],
  ['no title', onWindows(1, { id: () => 7, title: () => '' }), ['vault'], false],
  ['a title whose reading failed', onWindows(1, { id: () => 404, title: () => '' }), ['vault'], true],
  ['an unreadable title and nothing excluded', onWindows(1, { title: fails }), [], false],
])('on Windows, whether a window is hidden, with %s', async (_case, window, exclude, isHidden) => {
  expect((await listedOn('win32', window))?.map((each) => isExcluded(each, exclude))).toEqual([isHidden])
})

test('a window whose place is not known voids the list', async () => {
  expect(await listedOn('win32', onWindows(1), onWindows(1, { x: fails }))).toBeUndefined()
  expect(
    await listedOn('darwin', onMacos('Code'), onMacos('Vault', { kCGWindowBounds: undefined })),
  ).toBeUndefined()
})

test('on macOS, a panel without a title is listed in pixels, and an unreadable title is told from none', async () => {
  expect(
    await listedOn(
      'darwin',
      onMacos('Vault', { kCGWindowLayer: 3 }),
      onMacos('Code', { kCGWindowName: 'plan.md' }),
      onMacos('Safari', { kCGWindowName: 'x'.repeat(5000) }),
    ),
  ).toMatchObject([
    {
      app: 'Vault',
      title: '',
      isUnreadable: false,
      isFocused: false,
      bounds: { left: 20, top: 41, width: 800, height: 600 },
    },
    { app: 'Code', title: 'plan.md', isFocused: true },
    { app: 'Safari', isUnreadable: true },
  ])
})

test('on macOS, a title that is withheld for want of the permission is not taken for none', async () => {
  desk.mayRecord = false
  expect(await listedOn('darwin', onMacos('Safari'))).toMatchObject([{ isUnreadable: true }])
})

test('on macOS, the prompt for Screen Recording shows only when asked for, and not once it is allowed', async () => {
  const system = openMacos(testScope().scope, () => {})
  system.askToCapture!()
  desk.mayRecord = false
  await system.presence()
  expect(desk.prompts).toBe(0)
  system.askToCapture!()
  expect(desk.prompts).toBe(1)
})

test('on macOS, an invisible window or a strip is not the foreground window', async () => {
  desk.windows = [
    onMacos('Chrome', { kCGWindowAlpha: 0 }),
    onMacos('Chrome', { kCGWindowBounds: { X: 0, Y: 0, Width: 900, Height: 22 } }),
    onMacos('Chrome', { kCGWindowName: 'Recipes' }),
  ]
  const presence = await openMacos(testScope().scope, () => {}).presence()
  expect(presence?.window).toEqual({ app: 'Chrome', title: 'Recipes' })
})

test.each([
  ['active', 0, false],
  ['disconnected', 4, true],
  ['of unknown state', undefined, false],
])('on Windows, whether a session that is %s is locked', async (_state, connectState, locked) => {
  desk.connectState = connectState
  expect(await openWindows(testScope().scope, () => {}).presence()).toMatchObject({ locked })
})

test('on Windows, F12 is no hotkey', () => {
  const { setHotkey } = openWindows(testScope().scope, () => {})
  expect(['F11', 'F12'].map((key) => setHotkey(parseHotkey(key)))).toEqual(['registered', 'reserved'])
})
