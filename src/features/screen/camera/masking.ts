import type { Frame, ScreenWindow } from '../../../desktop/capture.ts'
import type { Rectangle } from '../../../desktop/contract.ts'

/** In points: what a window manager draws around a window, with its title. */
const [TITLE_BAR, BORDER] = [48, 8]
const BLACK = Uint8Array.of(0, 0, 0, 255)

/** Titles hold full-width forms and invisible characters, such as the one in "Microsoft Edge". */
const folded = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase()

export function isExcluded(
  { app, aliases = [], title, isUnreadable }: ScreenWindow,
  exclude: string[],
): boolean {
  if (isUnreadable) return exclude.length > 0
  const names = [app, ...aliases, title].map(folded)
  return exclude
    .map((entry) => folded(entry).replace(/^\*+|\*+$|\.exe$/g, ''))
    .some((entry) => entry !== '' && names.some((name) => name.includes(entry)))
}

function blackOut({ rgba, width, height, scale }: Frame, bounds: Rectangle): void {
  const within = (value: number, max: number): number => Math.min(max, Math.max(0, Math.round(value)))
  const [border, bar] = [BORDER * Math.max(1, scale), TITLE_BAR * Math.max(1, scale)]
  const [left, right] = [
    within(bounds.left - border, width),
    within(bounds.left + bounds.width + border, width),
  ]
  const bottom = within(bounds.top + bounds.height + border, height)
  for (let y = within(bounds.top - bar, height); y < bottom; y++)
    rgba.fill(BLACK, 4 * (y * width + left), 4 * (y * width + right))
}

/** Blacks out all of each excluded window, also where another covers it: that one may be see-through. False if that cannot be done. */
export function mask(frame: Frame, exclude: string[]): boolean {
  for (const window of frame.windows ?? []) if (isExcluded(window, exclude)) blackOut(frame, window.bounds)
  return exclude.length === 0 || frame.windows !== undefined
}
