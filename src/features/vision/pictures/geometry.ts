import { Refusal } from '../../../core/runtime/errors.ts'
import type { Region } from './contract.ts'

/** Up to this ratio of its sides, which is just over 16:9, a picture is scaled whole. */
const ELONGATED = 1.85
/** Tiles overlap by this part, so that a line which one of them cuts is whole in the other. */
const OVERLAP = 0.05
/** A long picture is shrunk this far at most to fit its tiles. Beyond it, its end is left out. */
const SHRINK_MIN = 0.6

export interface Size {
  width: number
  height: number
}

export interface Box extends Size {
  left: number
  top: number
}

export const isElongated = ({ width, height }: Size): boolean =>
  Math.max(width, height) > ELONGATED * Math.min(width, height)

/** The part of a picture that `region` covers. */
export function boxOf(region: Region | undefined, size: Size): Box {
  if (!region) return { left: 0, top: 0, ...size }
  const [across, down] = region.every((value) => value <= 1) ? [size.width, size.height] : [1, 1]
  const [left, top] = [Math.round(region[0] * across), Math.round(region[1] * down)]
  const width = Math.min(Math.round(region[2] * across), size.width - left)
  const height = Math.min(Math.round(region[3] * down), size.height - top)
  if (width >= 1 && height >= 1) return { left, top, width, height }
  throw new Refusal({
    en: `The region is empty or outside the picture, which is ${size.width}×${size.height} px.`,
    zh: `区域为空或超出了图片范围，图片大小为 ${size.width}×${size.height} 像素。`,
  })
}

export interface Tiling {
  /** The size to scale the picture to. The tiles are cut from that. */
  scaled: Size
  tiles: Box[]
  /** From 0 to 1: how much of its length the tiles cover. */
  covered: number
}

export function tilingOf(size: Size, maxSide: number, tilesMax: number): Tiling {
  const [long, short] = [Math.max(size.width, size.height), Math.min(size.width, size.height)]
  const [whole, legible] = [Math.min(1, maxSide / long), Math.min(1, maxSide / short)]
  const step = Math.floor(maxSide * (1 - OVERLAP))
  const reach = maxSide + (tilesMax - 1) * step
  const isTiled = isElongated(size) && whole < SHRINK_MIN * legible
  const scale = isTiled ? Math.max(SHRINK_MIN * legible, Math.min(legible, reach / long)) : whole

  const scaled = {
    width: Math.max(1, Math.round(size.width * scale)),
    height: Math.max(1, Math.round(size.height * scale)),
  }
  const length = Math.max(scaled.width, scaled.height)
  const count = Math.min(tilesMax, 1 + Math.max(0, Math.ceil((length - maxSide) / step)))
  const [side, end] = [Math.min(maxSide, length), Math.min(length, reach)]
  // Spread evenly, so that the last one is no sliver.
  const starts = Array.from({ length: count }, (_tile, index) =>
    Math.round((index * (end - side)) / Math.max(1, count - 1)),
  )
  const tiles = starts.map((start) =>
    size.height > size.width
      ? { left: 0, top: start, width: scaled.width, height: side }
      : { left: start, top: 0, width: side, height: scaled.height },
  )
  return { scaled, tiles, covered: end / length }
}
