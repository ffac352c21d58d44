import type { Rectangle } from '../contract.ts'
import { framework, type Foundation } from './core-foundation.ts'

const ON_SCREEN_WITHOUT_DESKTOP = 1 | 16
const SIDE_MIN_POINTS = 50

export interface MacosWindow {
  app: string
  /** Empty without the Screen Recording permission. */
  title: string
  isUnreadable: boolean
  layer: number | undefined
  /** In points, from the top left of the primary display. */
  bounds: Rectangle
}

/** The result lists what is drawn, front to back, or gives undefined if a window's place is not known. */
export function macosWindows(foundation: Foundation): () => MacosWindow[] | undefined {
  const { reading, itemsOf, valueIn, numberIn, textIn } = foundation
  const graphics = framework('CoreGraphics')
  const mayRecordScreen = graphics<boolean>('bool CGPreflightScreenCaptureAccess()')
  const copyWindows = graphics<unknown>(
    'void *CGWindowListCopyWindowInfo(uint32_t options, uint32_t relativeTo)',
  )

  function windowOf(info: unknown): MacosWindow {
    const [app, title] = [textIn(info, 'kCGWindowOwnerName'), textIn(info, 'kCGWindowName')]
    const measure = (key: string): number => numberIn(valueIn(info, 'kCGWindowBounds'), key) ?? NaN
    return {
      app: app ?? '',
      title: title ?? '',
      isUnreadable: !app || title === undefined || (title === '' && !mayRecordScreen()),
      layer: numberIn(info, 'kCGWindowLayer'),
      bounds: { left: measure('X'), top: measure('Y'), width: measure('Width'), height: measure('Height') },
    }
  }

  return () =>
    reading(copyWindows(ON_SCREEN_WITHOUT_DESKTOP, 0), (list) => {
      const windows = itemsOf(list)
        .filter((info) => numberIn(info, 'kCGWindowAlpha') !== 0)
        .map(windowOf)
      return windows.every(({ bounds }) => Object.values(bounds).every(Number.isFinite)) ? windows : undefined
    })
}

/** Ordinary windows are in layer 0, where Chrome also keeps strips such as its status bar. */
export const frontOf = (windows: MacosWindow[]): MacosWindow | undefined =>
  windows.find(({ layer, bounds }) => layer === 0 && Math.min(bounds.width, bounds.height) >= SIDE_MIN_POINTS)
