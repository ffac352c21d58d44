import { execFile } from 'node:child_process'
import sharp from 'sharp'
import { Refusal } from '../../../core/runtime/errors.ts'
import type { Portion, Prepared } from './contract.ts'
import { boxOf } from './geometry.ts'
import { damaged, refuseOver, spread } from './limits.ts'
import { cutEach } from './raster.ts'

const FRAMES_DEFAULT = 4
const RUN_MAX_MS = 20_000
const FRAME_MAX_BYTES = 256 * 2 ** 20
/** A stream without an index is read from this far before a time, to be sure of a key frame. */
const RUN_UP_S = 12
/** Without playlists, which would have ffmpeg open other files and addresses. */
const INPUT = [
  '-protocol_whitelist',
  'file',
  '-format_whitelist',
  'mov,matroska,avi,ogg,flv,asf,mpeg,mpegts',
  '-i',
]

const MISSING = {
  en: 'Video needs ffmpeg, which is not on the PATH of dsh. Install it (winget install ffmpeg, brew install ffmpeg or apt install ffmpeg) and restart dsh.',
  zh: '处理视频需要 ffmpeg，但 dsh 的 PATH 中没有它。请安装（winget install ffmpeg、brew install ffmpeg 或 apt install ffmpeg）后重启 dsh。',
}

/** ffmpeg also exits with an error after it has merely described a file, so what it printed decides. */
function ffmpeg(before: string[], path: string, after: string[]): Promise<{ output: Buffer; log: string }> {
  const args = ['-hide_banner', '-nostdin', ...before, ...INPUT, `file:${path}`, ...after]
  const options = {
    encoding: 'buffer',
    timeout: RUN_MAX_MS,
    maxBuffer: FRAME_MAX_BYTES,
    windowsHide: true,
  } as const
  return new Promise((resolve, reject) =>
    execFile('ffmpeg', args, options, (error, output, log) =>
      error?.code === 'ENOENT' ? reject(new Refusal(MISSING)) : resolve({ output, log: log.toString() }),
    ),
  )
}

function secondsIn(log: string, pattern: RegExp): number {
  const [, hours, minutes, seconds] = [...log.matchAll(pattern)].at(-1) ?? []
  return Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)
}

async function inspect(path: string): Promise<{ length: number; runUp: number }> {
  const { log } = await ffmpeg([], path, [])
  if (!/^Input #0/m.test(log)) throw damaged()
  if (!/^ +Stream #.*: Video: /m.test(log))
    throw new Refusal({ en: 'The file has sound but no picture.', zh: '文件只有声音，没有画面。' })
  const stated = secondsIn(log, /^ {2}Duration: (\d+):(\d+):([\d.]+)/gm)
  // A browser's recording does not state its length, so it has to be read through.
  const length =
    stated ||
    secondsIn(
      (await ffmpeg([], path, ['-map', '0:v:0', '-c', 'copy', '-f', 'null', '-'])).log,
      /time=(\d+):(\d+):([\d.]+)/g,
    ) ||
    0
  return { length, runUp: /^Input #0, mpeg/m.test(log) ? RUN_UP_S : 0 }
}

/** The frame that a player shows then: the last one that has begun. In a recording of a still screen, that may be long before. */
async function frameAt(path: string, seconds: number, runUp: number): Promise<Buffer> {
  const from = Math.max(0, seconds - runUp)
  const filters = `tpad=stop=-1:stop_mode=clone,fps=1000:start_time=${(seconds - from).toFixed(3)},scale=trunc(iw*sar):ih`
  const { output } = await ffmpeg(
    ['-v', 'error', ...(from > 0 ? ['-noaccurate_seek', '-ss', from.toFixed(3)] : [])],
    path,
    [
      '-map',
      '0:v:0',
      '-vf',
      filters,
      ...'-frames:v 1 -c:v png -compression_level 1 -f image2pipe -'.split(' '),
    ],
  )
  if (output.length === 0) throw damaged()
  return output
}

const shown = (seconds: number): string => `${Number(seconds.toFixed(2))} s`

export async function prepareVideo(portion: Portion): Promise<Prepared> {
  const { path, at, region, share, limit, frames = Math.min(FRAMES_DEFAULT, share) } = portion
  refuseOver(limit, at?.length ?? frames)
  const { length, runUp } = await inspect(path)
  const late = at?.find((seconds) => seconds > length)
  if (late !== undefined)
    throw new Refusal({
      en: `There is no frame at ${shown(late)}: the video is ${shown(length)} long.`,
      zh: `${shown(late)} 处没有画面：视频时长为 ${shown(length)}。`,
    })
  const times = at ?? spread(frames, length)
  let dimensions = ''
  const { pictures, remark } = await cutEach(times, portion, async (seconds) => {
    const image = sharp(await frameAt(path, seconds, runUp))
    const { width, height } = await image.metadata()
    dimensions = `${width}×${height}`
    const box = boxOf(region, { width, height })
    return { image: image.extract(box), size: box, label: `the frame at ${shown(seconds)}` }
  })
  return {
    pictures,
    about: `video, ${dimensions} px, ${shown(length)}; frames at ${times.map(shown).join(', ')}, no sound${remark}`,
  }
}
