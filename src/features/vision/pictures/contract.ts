import type { Localized } from '../../../core/text/language.ts'
import type { Picture } from '../../../host/index.ts'

export const PICTURES_MAX = 8

/** Left, top, width and height: in pixels, or as fractions when none is over 1. */
export type Region = readonly [number, number, number, number]

export interface Choice {
  pages?: number[] | undefined
  frames?: number | undefined
  /** In seconds. */
  at?: number[] | undefined
  region?: Region | undefined
}

export interface PictureRequest extends Choice {
  /** Real paths. */
  files: string[]
  maxSide: number
}

/** What one file may become. */
export interface Portion extends Choice {
  path: string
  maxSide: number
  /** Its fair part of the call's pictures, and the most that it can have when they are asked for by name. */
  share: number
  limit: number
}

export interface LabelledPicture extends Picture {
  /** Where in its file it is from, such as "page 3". Empty for a whole image. */
  label: string
}

export interface Prepared {
  pictures: LabelledPicture[]
  /** What the file is, and what of it is shown. */
  about: string
}

/** Images that we read, but that not every browser shows. */
export const CONVERTED = /^image\/(?:hei[cf](?:-sequence)?|avif|bmp|tiff)$/

export interface PictureMaker {
  convert: (bytes: Uint8Array, mime: string) => Promise<{ bytes: Uint8Array } | { refusal: Localized }>
  /** A refusal names the file by its place in the order. */
  prepare: (order: PictureRequest) => Promise<{ files: Prepared[] } | { refusal: Localized; file: number }>
  /** A picture for testing a model with. */
  sample: () => Promise<Picture>
}
