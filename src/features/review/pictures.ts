import { extname } from 'node:path'

/** Those that a browser shows, and that can hold no script. */
const TYPES = new Map(
  Object.entries({
    png: 'png',
    jpg: 'jpeg',
    jpeg: 'jpeg',
    gif: 'gif',
    webp: 'webp',
    avif: 'avif',
    bmp: 'bmp',
  }),
)

export function pictureTypeOf(path: string): string | undefined {
  const type = TYPES.get(extname(path).slice(1).toLowerCase())
  return type && `image/${type}`
}
