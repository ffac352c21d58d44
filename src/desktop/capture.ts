// Screen capture. It is native code, so it belongs in a process of its own.

import type { Monitor, Window } from 'node-screenshots'
import type { Rectangle } from './contract.ts'
import { describeDisplay, findDisplay, type Display } from './displays.ts'
import { library } from './koffi.ts'
import { openFoundation } from './systems/core-foundation.ts'
import { frontOf, macosWindows } from './systems/macos-windows.ts'
import { ownerTitles, programNames, untitledWindows } from './systems/windows.ts'
import { ask, connectDisplay, type XDisplay } from './systems/x11-client.ts'
import { namesOf, ownersOf } from './systems/x11-names.ts'

const PER_MONITOR_DPI_AWARE = -4
const VIEWABLE = 2

/** `bounds` is in the pixels of the frame, and on Linux and Windows leaves out the title bar. */
export interface ScreenWindow {
  app: string
  /**
   * What else it goes by: on Windows its program's file name, and on X11 its instance's name and its older title.
   * On both, a dialog also has the names of the windows that it belongs to.
   */
  aliases?: string[]
  title: string
  /** Its app or its title could not be read, so it may be any window. */
  isUnreadable: boolean
  isFocused: boolean
  bounds: Rectangle
}

export interface Frame {
  rgba: Buffer
  width: number
  height: number
  /** Pixels to a point. */
  scale: number
  /** Those open just before and just after. Undefined where they cannot be listed. */
  windows: ScreenWindow[] | undefined
}

let xDisplay: Promise<XDisplay> | undefined
let programOf: ReturnType<typeof programNames> | undefined
let isUntitled: ReturnType<typeof untitledWindows> | undefined
let titlesAbove: ReturnType<typeof ownerTitles> | undefined
let listMacos: ReturnType<typeof macosWindows> | undefined
let loading: Promise<typeof import('node-screenshots')> | undefined

async function load(): Promise<typeof import('node-screenshots')> {
  // Otherwise Windows gives a scaled display's windows in other units than its pixels.
  if (process.platform === 'win32')
    library('user32.dll')('int __stdcall SetProcessDpiAwarenessContext(intptr_t context)')(
      PER_MONITOR_DPI_AWARE,
    )
  return import('node-screenshots')
}

export async function listDisplays(): Promise<Display[]> {
  const { Monitor } = await (loading ??= load())
  return Monitor.all().map(describeDisplay)
}

/** A display is measured in points on Linux and macOS, and a window in points on macOS alone. */
export function boundsIn(
  window: Rectangle,
  display: Pick<Rectangle, 'left' | 'top'>,
  pixelsPerUnit: number,
  platform: NodeJS.Platform,
): Rectangle {
  const factor = platform === 'linux' ? 1 : pixelsPerUnit
  return {
    left: window.left * factor - display.left * pixelsPerUnit,
    top: window.top * factor - display.top * pixelsPerUnit,
    width: window.width * factor,
    height: window.height * factor,
  }
}

const rectangleOf = (thing: Window | Monitor): Rectangle => ({
  left: thing.x(),
  top: thing.y(),
  width: thing.width(),
  height: thing.height(),
})

/** X lists the windows of other workspaces too. */
async function isInSight(window: Window): Promise<boolean> {
  if (window.isMinimized()) return false
  if (process.platform !== 'linux') return true
  const { client } = await (xDisplay ??= connectDisplay())
  const { mapState } = await ask<{ mapState: number }>((done) =>
    client.GetWindowAttributes(window.id(), done),
  )
  return mapState === VIEWABLE
}

function unlessThrown(read: () => string): string | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

type Names = Pick<ScreenWindow, 'app' | 'aliases' | 'title' | 'isUnreadable'>

/** A program without version details, or a title with half a character, makes the library throw. */
function namesOnWindows(window: Window): Names {
  const program = (programOf ??= programNames())(window.pid())
  const [app = '', title] = [unlessThrown(() => window.appName()), unlessThrown(() => window.title())]
  // The library also gives an empty title when the call for it fails.
  const isRead = title === '' ? (isUntitled ??= untitledWindows())(window.id()) : title !== undefined
  const aliases = [program, ...(titlesAbove ??= ownerTitles())(window.id())]
  return { app, aliases, title: title ?? '', isUnreadable: !(app || program) || !isRead }
}

/** The library reads _NET_WM_NAME alone, and gives an empty title without it. */
async function namesOnX11(window: Window): Promise<Names> {
  const { client } = await (xDisplay ??= connectDisplay())
  const own = await namesOf(client, window.id())
  const all = [own, ...(await ownersOf(client, window.id()))]
  return {
    app: own.classes.at(-1) ?? '',
    aliases: all
      .flatMap(({ classes, titles }) => [...classes, ...titles])
      .filter((name) => name !== undefined),
    title: own.titles[0] ?? '',
    isUnreadable: all.some(({ titles }) => titles.length > 0 && titles[0] === undefined),
  }
}

const describe = async (window: Window): Promise<ScreenWindow> => ({
  ...(process.platform === 'win32' ? namesOnWindows(window) : await namesOnX11(window)),
  isFocused: window.isFocused(),
  bounds: rectangleOf(window),
})

/** The library's own list leaves out windows without a title, though it captures them. */
function windowsOfMacos(): ScreenWindow[] | undefined {
  const windows = (listMacos ??= macosWindows(openFoundation()))()
  if (!windows?.length) return undefined
  const front = frontOf(windows)
  return windows.map((each) => ({ ...each, isFocused: each === front }))
}

async function listWindows(all: () => Window[]): Promise<ScreenWindow[] | undefined> {
  // Wayland would list only the few programs that use X.
  if (process.env.WAYLAND_DISPLAY) return undefined
  try {
    if (process.platform === 'darwin') return windowsOfMacos()
    const windows = all()
    // A desktop always has some. Without a window manager, X has no list.
    if (windows.length === 0) return undefined
    const inSight = await Promise.all(windows.map(isInSight))
    return await Promise.all(windows.filter((_each, index) => inSight[index]).map(describe))
  } catch {
    // One that closed meanwhile, or will not say where it is. The list cannot be trusted without it.
    return undefined
  }
}

/** Undefined when no display has that id or name. An empty one means the primary. */
export async function capture(chosen: string): Promise<Frame | undefined> {
  const { Monitor, Window } = await (loading ??= load())
  const monitor = findDisplay(Monitor.all(), chosen)
  if (!monitor) return undefined
  const list = async (): Promise<ScreenWindow[] | undefined> =>
    (await listWindows(() => Window.all())) ?? listWindows(() => Window.all())
  const [before, image, after] = [await list(), monitor.captureImageSync(), await list()]
  const display = rectangleOf(monitor)
  const placed = (window: ScreenWindow): ScreenWindow => ({
    ...window,
    bounds: boundsIn(window.bounds, display, image.width / display.width, process.platform),
  })
  return {
    rgba: image.toRawSync(),
    width: image.width,
    height: image.height,
    scale: monitor.scaleFactor(),
    windows: before && after && [...before, ...after].map(placed),
  }
}
