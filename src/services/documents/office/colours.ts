/** Each name, and the hue in degrees at which it ends. */
const HUES = Object.entries({
  red: 14,
  orange: 41,
  yellow: 70,
  green: 166,
  blue: 252,
  purple: 310,
  pink: 345,
})
const [WHITE_FROM, BLACK_TO, GREY_SATURATION_TO] = [0.94, 0.12, 0.16]

/**
 * The plain name of a colour given as six hex digits, lightened or darkened by `tint`. Undefined for white and for
 * no colour. Programs round a colour differently, and a name hides that.
 */
export function colourName(hex: string | undefined, tint = 0): string | undefined {
  const digits = /([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(hex ?? '')
  if (!digits) return undefined
  const [red = 0, green = 0, blue = 0] = digits.slice(1).map((pair) => Number.parseInt(pair, 16) / 255)
  const [low, high] = [Math.min(red, green, blue), Math.max(red, green, blue)]
  const [chroma, middle] = [high - low, (high + low) / 2]
  if (chroma <= GREY_SATURATION_TO * (1 - Math.abs(2 * middle - 1))) {
    const lightness = middle + tint * (tint < 0 ? middle : 1 - middle)
    return lightness >= WHITE_FROM ? undefined : lightness <= BLACK_TO ? 'black' : 'grey'
  }
  const sixths =
    high === red
      ? (green - blue) / chroma + 6
      : high === green
        ? (blue - red) / chroma + 2
        : (red - green) / chroma + 4
  return HUES.find(([, end]) => (sixths % 6) * 60 < end)?.[0] ?? 'red'
}
