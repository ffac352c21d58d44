// The entry point of the process that captures the screen. No pixel of an excluded window leaves it.

import { hash } from 'node:crypto'
import { serveParent } from '../../../core/ipc/rpc-server.ts'
import { pause } from '../../../core/runtime/scope.ts'
import { capture, listDisplays, type Frame } from '../../../desktop/capture.ts'
import type { Camera, NoShot, ShotRequest, Shot } from './contract.ts'
import { hasChanged, reduce, sampleOf } from './gate.ts'
import { isExcluded, mask } from './masking.ts'

const APART_MS = 500
const BLACK_SHARE_MAX = 0.95

async function masked({ display, exclude }: ShotRequest): Promise<Frame | NoShot> {
  const frame = await capture(display)
  return !frame ? 'no-such-display' : mask(frame, exclude) ? frame : 'windows-unknown'
}

async function shoot(request: ShotRequest, signal: AbortSignal): Promise<Shot | NoShot> {
  const first = await masked(request)
  if (typeof first === 'string') return first
  const earlier = reduce(first)
  await pause(APART_MS, signal)
  const frame = await masked(request)
  if (typeof frame === 'string') return frame

  const { rgba, width, height, windows = [] } = frame
  const focused = windows.findLast(({ isFocused }) => isFocused)
  const sample = sampleOf(earlier, reduce(frame), hash('sha256', focused?.title ?? ''))
  const isBlack = sample.grey.filter((level) => level === 0).length > BLACK_SHARE_MAX * sample.grey.length
  if (isBlack && windows.some((window) => isExcluded(window, request.exclude))) return 'all-excluded'
  if (request.previous && !hasChanged(request.previous, sample)) return 'unchanged'

  const { default: sharp } = await import('sharp')
  const { data, info } = await sharp(rgba, { raw: { width, height, channels: 4 } })
    .removeAlpha()
    .resize(request.maxSide, request.maxSide, { fit: 'inside', withoutEnlargement: true })
    .jpeg({ quality: 82 })
    .toBuffer({ resolveWithObject: true })
  return { picture: { bytes: data, mediaType: 'image/jpeg' }, width: info.width, height: info.height, sample }
}

serveParent((scope): Camera => ({ displays: listDisplays, shoot: (request) => shoot(request, scope.signal) }))
