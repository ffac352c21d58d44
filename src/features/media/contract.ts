export type MediaKind = 'video' | 'audio' | 'image'

export interface CheckReply {
  type: string
  size: number
  /** The same for every path that leads to this file, until the file changes. */
  version: string
}

/** SVG is not among them: it can hold scripts. */
const TYPES = new Map(
  Object.entries({
    mp4: 'video/mp4',
    m4v: 'video/mp4',
    webm: 'video/webm',
    mov: 'video/quicktime',
    mkv: 'video/x-matroska',
    ogv: 'video/ogg',
    mp3: 'audio/mpeg',
    wav: 'audio/wav',
    ogg: 'audio/ogg',
    flac: 'audio/flac',
    m4a: 'audio/mp4',
    png: 'image/png',
    jpg: 'image/jpeg',
    jpeg: 'image/jpeg',
    gif: 'image/gif',
    webp: 'image/webp',
    avif: 'image/avif',
    bmp: 'image/bmp',
  }),
)

export const EXTENSIONS = [...TYPES.keys()]

export const typeOf = (path: string): string | undefined =>
  TYPES.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '')

export const kindOf = (path: string): MediaKind | undefined =>
  typeOf(path)?.split('/')[0] as MediaKind | undefined
