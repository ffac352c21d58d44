import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import sharp from 'sharp'

export const plain = (background = '#f00', width = 64, height = 48) =>
  sharp({ create: { width, height, channels: 3, background } })

export const png = (...args: Parameters<typeof plain>) =>
  plain(...args)
    .png()
    .toBuffer()

/** Rectangles, as [colour, left, top, width, height], on nothing. */
export const drawing = (width: number, height: number, ...boxes: [string, ...number[]][]) =>
  sharp(
    Buffer.from(
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${boxes.map(([fill, x, y, w, h]) => `<rect fill="${fill}" x="${x}" y="${y}" width="${w}" height="${h}"/>`).join('')}</svg>`,
    ),
  )

export async function sizeOf(bytes: Uint8Array) {
  const { width, height } = await sharp(bytes).metadata()
  return `${width}×${height}`
}

const COLOURS = ['black', 'blue', 'green', 'cyan', 'red', 'magenta', 'yellow', 'white']

/** The nearest plain colour at a point, which is given in fractions. */
export async function colourAt(bytes: Uint8Array, x = 0.5, y = 0.5) {
  const { data, info } = await sharp(bytes).raw().toBuffer({ resolveWithObject: true })
  const at = (Math.floor(y * info.height) * info.width + Math.floor(x * info.width)) * info.channels
  return COLOURS[[0, 1, 2].reduce((bits, channel) => bits * 2 + Number(data[at + channel] > 127), 0)]
}

/** The pictures that a model request carries. */
export const picturesIn = (request) =>
  [...JSON.stringify(request).matchAll(/data:image\/\w+;base64,([^"]+)/g)].map(([, data]) =>
    Buffer.from(data, 'base64'),
  )

/** A picture that does not compress, as a photograph does not. */
export const noise = (width: number, height: number) =>
  sharp(randomBytes(width * height * 3), { raw: { width, height, channels: 3 } })
    .png({ compressionLevel: 0 })
    .toBuffer()

function* filesBelow(dir: string): Generator<string> {
  for (const entry of readdirSync(dir, { withFileTypes: true })) {
    if (entry.isFile()) yield join(dir, entry.name)
    else if (entry.isDirectory() && entry.name !== 'node_modules') yield* filesBelow(join(dir, entry.name))
  }
}

function isImage(file: string) {
  try {
    return /^(?:.PNG|ÿØÿ|GIF8|RIFF.{4}WEBP)/s.test(readFileSync(file).toString('latin1', 0, 12))
  } catch {
    // It was a lock or a temporary file.
    return false
  }
}

/** Every image in dsh's home, by content, other than those in Tandem's own folder and in installed packages. */
export const imagesKeptByDsh = ({ home }) =>
  [...filesBelow(home)].filter((file) => !file.startsWith(join(home, 'tandem', sep)) && isImage(file))

export const visionLog = ({ home }, session) =>
  readFileSync(join(home, 'tandem/logs/vision.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ sessionId }) => sessionId === session.id)

/** Red on the left and blue on the right, by extension. The HEIC was made from such a PNG with heif-enc. */
export async function otherFormats() {
  const image = () => drawing(64, 48, ['#f00', 0, 0, 32, 48], ['#00f', 32, 0, 32, 48])
  const png = await image().png().toBuffer()
  const bitmap = (format) =>
    execFileSync('ffmpeg', `-v error -i - -pix_fmt ${format} -c:v bmp -f image2pipe -`.split(' '), {
      input: png,
    })
  return {
    heic: readFileSync(new URL('../fixtures/red-blue.heic', import.meta.url)),
    avif: await image().avif().toBuffer(),
    tiff: await image().tiff().toBuffer(),
    bmp: bitmap('bgr24'),
    '32.bmp': bitmap('bgra'),
    '8.bmp': bitmap('pal8'),
  }
}
