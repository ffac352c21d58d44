// Several displays on each system, with the libraries stood in for.

import { afterEach, describe, expect, test, vi } from 'vitest'
import { capture, listDisplays } from '../../../src/desktop/capture.ts'
import { mask } from '../../../src/features/screen/camera/masking.ts'
import { labelOf } from '../../../src/features/screen/routes.ts'

interface Panel {
  handle: number
  name: string
  /** Its device path or UUID. */
  identity?: string
  left: number
  /** Pixels to a point. */
  scale?: number
  /** The level of grey that fills it. */
  grey: number
}

const desk = vi.hoisted(() => ({
  panels: [] as Panel[],
  vault: { left: 0, top: 100, width: 200, height: 100 },
}))

vi.mock('../../../src/desktop/koffi.ts', async (original) => {
  const identityOf = (handle) => desk.panels.find((each) => each.handle === Number(handle))?.identity
  const functions = {
    GetMonitorInfoW: (handle, info) => info.write(`${handle}\0`, 40, 'utf16le'),
    // The first that an output lists is one that it no longer drives.
    EnumDisplayDevicesW(output, index, device) {
      const path = ['unplugged', identityOf(output)][index]
      device.writeUInt32LE(index, 324)
      return path ? device.write(`${path}\0`, 328, 'utf16le') : 0
    },
    CGDisplayCreateUUIDFromDisplayID: identityOf,
    CFUUIDCreateString: (_allocator, uuid) => uuid,
    CFStringGetCString: (text, buffer) => buffer.write(`${text}\0`) > 0,
  }
  return {
    ...(await original<object>()),
    library: () => (prototype) => functions[/(\w+)\(/.exec(prototype)![1]] ?? (() => 0),
  }
})

vi.mock('../../../src/desktop/systems/macos-windows.ts', () => ({
  macosWindows: () => () => [{ app: 'Vault', title: '', bounds: desk.vault }],
  frontOf() {},
}))

vi.mock('node-screenshots', () => {
  const answering = (values: object) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, () => value]))
  function monitorOf({ handle, name, left, scale = 1, grey }: Panel) {
    const [width, height] = [400 * scale, 300 * scale]
    return answering({
      id: handle,
      name,
      isPrimary: left === 0,
      x: left,
      y: 0,
      ...(process.platform === 'win32' ? { width, height } : { width: 400, height: 300 }),
      scaleFactor: scale,
      captureImageSync: { width, height, toRawSync: () => Buffer.alloc(4 * width * height, grey) },
    })
  }
  function vault() {
    const { left: x, top: y, ...size } = desk.vault
    return answering({
      x,
      y,
      ...size,
      id: 1,
      pid: 1,
      appName: 'Vault',
      title: 'a',
      isMinimized: false,
      isFocused: true,
    })
  }
  return { Monitor: { all: () => desk.panels.map(monitorOf) }, Window: { all: () => [vault()] } }
})

afterEach(() => void vi.unstubAllGlobals())

function plugIn(platform: string, ...panels: Panel[]) {
  desk.panels = panels
  vi.stubGlobal('process', { ...process, platform, env: {} })
}

const ids = async () => (await listDisplays()).map(({ id }) => id)
const greysOf = (chosen: string[]) => Promise.all(chosen.map(async (each) => (await capture(each))?.rgba[0]))

const LAPTOP = { handle: 65537, name: 'Unknown Monitor 65537', identity: 'laptop', left: 0, grey: 10 }
const LEFT = { handle: 2, name: 'DELL', identity: 'first socket', left: -400, grey: 20 }
const RIGHT = { handle: 3, name: 'DELL', identity: 'second socket', left: 400, grey: 30 }

describe.each(['win32', 'darwin'])('on %s', (platform) => {
  test('each of two identical monitors can be chosen, and the list says which is where', async () => {
    plugIn(platform, LEFT, LAPTOP, RIGHT)
    expect(await greysOf([...(await ids()), ''])).toEqual([20, 10, 30, 10])
    expect((await listDisplays()).map((each, _index, all) => labelOf(each, all).en)).toEqual([
      'DELL (400×300), at x -400, y 0',
      'Display (400×300)',
      'DELL (400×300), at x 400, y 0',
    ])
  })

  test('an id outlasts new handles, names and places', async () => {
    plugIn(platform, LEFT, LAPTOP, RIGHT)
    const chosen = await ids()
    plugIn(
      platform,
      { ...RIGHT, handle: 2, name: 'DELL (1)', left: 0 },
      { ...LEFT, handle: 3, name: 'DELL (2)', left: 400 },
      { ...LAPTOP, handle: 131073, name: 'Unknown Monitor 131073', left: 800 },
    )
    expect(await greysOf(chosen)).toEqual([20, 10, 30])
  })

  test('an identical monitor does not stand in for one that is unplugged', async () => {
    plugIn(platform, LEFT, RIGHT)
    const chosen = await ids()
    plugIn(platform, { ...RIGHT, handle: LEFT.handle, left: LEFT.left })
    expect(await greysOf(chosen)).toEqual([undefined, 30])
  })

  test('displays that the system does not identify are told apart by their places', async () => {
    plugIn(platform, { ...LEFT, identity: undefined }, { ...RIGHT, identity: undefined })
    expect(await greysOf(await ids())).toEqual([20, 30])
  })

  test('a name, as version 0.1.0 stored it, still chooses its display', async () => {
    plugIn(platform, LAPTOP, LEFT, RIGHT)
    expect(await greysOf(['DELL', 'Unknown Monitor 65537', 'LG'])).toEqual([20, 10, undefined])
  })

  test('a window across two displays of different scales is blacked out on both, and not on a third', async () => {
    plugIn(platform, LEFT, LAPTOP, { ...RIGHT, scale: 2 })
    desk.vault.left = 300
    async function blackColumns(id: string) {
      const frame = (await capture(id))!
      expect(mask(frame, ['vault'])).toBe(true)
      const row = [...Array(frame.width).keys()].filter((x) => frame.rgba[4 * (199 * frame.width + x)] === 0)
      return [row[0], row.at(-1)]
    }
    // Windows measures a window in pixels and macOS in points. The border is 8 points.
    expect(await Promise.all((await ids()).map(blackColumns))).toEqual([
      [undefined, undefined],
      [292, 399],
      [0, platform === 'win32' ? 115 : 215],
    ])
  })
})

test("on Linux, a display's id is the name of its socket", async () => {
  plugIn('linux', { ...LEFT, name: 'HDMI-1' }, { ...RIGHT, name: 'DP-2' })
  expect(await ids()).toEqual(['HDMI-1', 'DP-2'])
  expect(await capture('DP-3')).toBeUndefined()
})
