import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { readFileSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { tilingOf } from '../../../src/features/vision/pictures/geometry.ts'
import { pictureMaker } from '../../../src/features/vision/pictures/prepare.ts'
import { ENCRYPTED, pdf, pdfPages } from '../../support/documents.ts'
import { tempDir, writeFiles } from '../../support/files.ts'
import { colourAt, drawing, otherFormats, plain, png, sizeOf } from '../../support/pictures.ts'
import { needProgram } from '../../support/programs.ts'

/** Every file is named .png, whatever it is. */
function saved(bytes: Uint8Array) {
  const dir = tempDir()
  writeFiles(dir, { '图 1.png': bytes })
  return join(dir, '图 1.png')
}

async function prepare(sources: string | Uint8Array | Uint8Array[], order = {}) {
  const files = [sources].flat().map((source) => (typeof source === 'string' ? source : saved(source)))
  const result = await pictureMaker.prepare({ files, maxSide: 1280, ...order })
  const prepared = 'files' in result ? result.files : []
  const pictures = prepared.flatMap((file) => file.pictures)
  return {
    refusal: 'refusal' in result ? result.refusal.en : undefined,
    about: prepared.map(({ about }) => about).join('\n'),
    bytes: pictures.map(({ bytes }) => bytes),
    labels: pictures.map(({ label }) => label),
    sizes: await Promise.all(pictures.map(({ bytes }) => sizeOf(bytes))),
    colours: await Promise.all(pictures.map(({ bytes }) => colourAt(bytes))),
  }
}

describe('an image', () => {
  test.each(['png', 'jpeg', 'webp', 'gif'] as const)(
    'in %s is judged by content and scaled down, never up',
    async (format) => {
      const [large, small] = [plain('#f00', 2560, 1440), plain('#00f')].map((image) =>
        image.toFormat(format).toBuffer(),
      )
      expect(await prepare([await large, await small])).toMatchObject({
        sizes: ['1280×720', '64×48'],
        colours: ['red', 'blue'],
      })
    },
  )

  test('from a phone or from Paint keeps its colours', async (context) => {
    needProgram(context, 'ffmpeg')
    const { bytes } = await prepare(Object.values(await otherFormats()))
    const colours = await Promise.all(bytes.flatMap((each) => [colourAt(each, 0.2), colourAt(each, 0.8)]))
    expect(colours).toEqual(Array(6).fill(['red', 'blue']).flat())
  })

  test('from a camera is turned upright, also for a region, and loses its metadata', async () => {
    const photo = await drawing(200, 100, ['#f00', 0, 0, 100, 100], ['#00f', 100, 0, 100, 100])
      .withMetadata({ orientation: 6 })
      .withExifMerge({ IFD0: { Copyright: 'private-place' } })
      .jpeg()
      .toBuffer()
    const { sizes, bytes } = await prepare(photo)
    expect([sizes[0], await colourAt(bytes[0], 0.5, 0.2), await colourAt(bytes[0], 0.5, 0.8)]).toEqual([
      '100×200',
      'red',
      'blue',
    ])
    expect([photo, Buffer.from(bytes[0])].map((each) => each.includes('private-place'))).toEqual([
      true,
      false,
    ])
    expect(await prepare(photo, { region: [0, 120, 100, 500] })).toMatchObject({
      sizes: ['100×80'],
      colours: ['blue'],
    })
    expect(await prepare(photo, { region: [0, 0, 1, 0.4] })).toMatchObject({
      sizes: ['100×80'],
      colours: ['red'],
    })
    expect((await prepare(photo, { region: [150, 0, 9, 9] })).refusal).toContain('which is 100×200 px')
  })

  test.each([
    ['#000', 'black', 'white'],
    ['#fff', 'white', 'black'],
  ])('drawn in %s on nothing stays visible', async (fill, ink, ground) => {
    const { bytes } = await prepare(await drawing(90, 90, [fill, 30, 30, 30, 30]).png().toBuffer())
    expect([await colourAt(bytes[0]), await colourAt(bytes[0], 0.1, 0.1)]).toEqual([ink, ground])
  })

  test('in white and a colour on nothing keeps the white', async () => {
    const logo = drawing(90, 90, ['#f00', 0, 0, 30, 30], ['#e6e6e6', 30, 30, 30, 30])
    const [picture] = (await prepare(await logo.png().toBuffer())).bytes
    expect([await colourAt(picture), await colourAt(picture, 0.9, 0.9)]).toEqual(['white', 'black'])
  })

  test('of a whole web page is tiled, and a large one says how far it was shrunk', async () => {
    expect((await prepare(await png('#f00', 1920, 4768))).sizes).toEqual(Array(3).fill('1280×1280'))
    expect((await prepare(await png('#f00', 3840, 2160))).about).toContain('shrunk to 33%')
  })

  test('in CMYK, 16 bits or grey keeps its look', async () => {
    const kinds = [
      plain().toColourspace('cmyk').jpeg(),
      plain().toColourspace('rgb16').png(),
      plain('#eee').toColourspace('b-w').png(),
    ]
    expect((await prepare(await Promise.all(kinds.map((image) => image.toBuffer())))).colours).toEqual([
      'red',
      'red',
      'white',
    ])
  })

  test('that is animated gives its first frame, or those asked for', async () => {
    const frames = await Promise.all(['#f00', '#0f0', '#00f'].map((colour) => png(colour)))
    const gif = await sharp(frames, { join: { animated: true } })
      .gif()
      .toBuffer()
    expect(await prepare(gif)).toMatchObject({
      colours: ['red'],
      about: expect.stringContaining('1 of 3 frames'),
    })
    expect((await prepare(gif, { frames: 8 })).colours).toEqual(['red', 'green', 'blue'])
  })

  test('that is a scan of several pages is read by its pages', async () => {
    const pages = await Promise.all(['#f00', '#0f0', '#00f'].map((colour) => png(colour)))
    const scan = await sharp(pages, { join: { animated: true } })
      .tiff()
      .toBuffer()
    expect((await prepare(scan)).colours).toEqual(['red', 'green', 'blue'])
    expect(await prepare(scan, { pages: [3] })).toMatchObject({
      colours: ['blue'],
      about: expect.stringContaining('3 pages; shown: 3'),
    })
  })

  test("of pure noise stays within dsh's 3.5 MiB", async () => {
    const noise = sharp(randomBytes(2000 * 2000 * 3), { raw: { width: 2000, height: 2000, channels: 3 } })
    const { bytes } = await prepare(await noise.png({ compressionLevel: 0 }).toBuffer(), { maxSide: 2000 })
    expect(bytes[0].length).toBeLessThan(3.5 * 2 ** 20)
  })

  test('that is wide is cut from left to right, and one too long says what is missing', async () => {
    const wide = drawing(
      3600,
      300,
      ['#f00', 0, 0, 1200, 300],
      ['#0f0', 1200, 0, 1200, 300],
      ['#00f', 2400, 0, 1200, 300],
    )
    expect(await prepare(await wide.png().toBuffer())).toMatchObject({
      sizes: Array(3).fill('1280×300'),
      colours: ['red', 'green', 'blue'],
    })
    const { sizes, about } = await prepare(await png('#f00', 500, 30_000))
    expect(sizes).toEqual(Array(8).fill('300×1280'))
    expect(about).toContain('only the top 54% is shown, so use region for the rest')
  })
})

test('tiles of any picture fit, overlap and leave no gap', () => {
  const sides = [1, 7, 255, 800, 1280, 1281, 3201, 9000, 60_000]
  for (const [width, height, most] of sides.flatMap((a) =>
    sides.flatMap((b) => [1, 3, 8].map((c) => [a, b, c])),
  )) {
    const { scaled, tiles, covered } = tilingOf({ width, height }, 1280, most)
    expect(tiles.length).toBeLessThanOrEqual(most)
    let end = 0
    for (const { left, top, ...tile } of tiles) {
      expect(Math.max(tile.width, tile.height)).toBeLessThanOrEqual(1280)
      expect([left + tile.width <= scaled.width, top + tile.height <= scaled.height]).toEqual([true, true])
      expect(left + top).toBeLessThanOrEqual(Math.max(0, end - 60))
      end = height > width ? top + tile.height : left + tile.width
    }
    expect(end / Math.max(scaled.width, scaled.height)).toBe(covered)
  }
})

describe('a PDF', () => {
  const filled = (rgb: string) => `${rgb} rg 0 0 300 200 re f`
  const book = pdfPages(['1 0 0', '0 1 0', '0 0 1', ...Array(7).fill('0 0 0')].map(filled))

  test('gives the pages asked for, or the first eight', async () => {
    expect(await prepare(book, { pages: [3, 1] })).toMatchObject({
      colours: ['blue', 'red'],
      labels: ['page 3', 'page 1'],
      sizes: ['1280×853', '1280×853'],
    })
    expect((await prepare(book)).about).toContain('10 pages of 1280×853 px; shown: 1, 2, 3, 4, 5, 6, 7, 8')
    expect((await prepare([book, await png()])).labels).toHaveLength(5)
    expect((await prepare(book, { pages: [11] })).refusal).toBe('There is no page 11: the PDF has 10 pages.')
    expect((await prepare([book, book], { pages: [1, 2, 3, 4, 5] })).refusal).toContain('at most 8 pictures')
  })

  test('is drawn on white, turned as it says, and drawn anew for a region', async () => {
    const turned = pdfPages(['1 0 0 rg 0 0 150 200 re f'], { page: '/MediaBox [0 0 300 200] /Rotate 90' })
    expect(await prepare(turned, { region: [0, 0, 0.3, 0.2] })).toMatchObject({
      sizes: ['1280×1280'],
      colours: ['red'],
    })
    expect((await prepare(turned, { region: [0, 700, 200, 200] })).colours).toEqual(['white'])
  })

  test('shows Chinese characters whose font it does not hold', async () => {
    const characters = ['4e00', '4e28'].map((code) => `BT /F2 200 Tf 50 24 Td <${code}> Tj ET`)
    const { bytes } = await prepare(pdfPages(characters))
    // The one is a horizontal stroke and the other a vertical one. A missing glyph would be the same box twice.
    const inks = await Promise.all(
      bytes.map(async (page) => (await sharp(page).trim().toBuffer({ resolveWithObject: true })).info),
    )
    expect(inks[0].width / inks[0].height).toBeGreaterThan(4)
    expect(inks[1].height / inks[1].width).toBeGreaterThan(4)
  })
})

test.each([
  ['an empty file', async () => Buffer.alloc(0), 'not a PNG'],
  ['an SVG', async () => Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"/>'), 'not a PNG'],
  ['an icon', async () => Buffer.from([0, 0, 1, 0, 1, 0, 16, 16]), 'Its content is ICO'],
  ['half a PNG', async () => (await png('#f00', 900, 900)).subarray(0, 2000), 'damaged or incomplete'],
  [
    'half a JPEG',
    async () => (await plain('#f00', 900, 900).jpeg().toBuffer()).subarray(0, 2000),
    'damaged or incomplete',
  ],
  ['half a PDF', async () => pdf('Hello').subarray(0, 300), 'damaged or incomplete'],
  ['an encrypted PDF', async () => pdf('Hello', ENCRYPTED), 'encrypted'],
  ['too many pixels', () => png('#fff', 10_001, 10_000), 'over 100 megapixels'],
])('%s is refused with its cause', async (_name, make, cause) => {
  expect((await prepare(await make())).refusal).toContain(cause)
})

test.each([
  [50, png],
  [100, async () => pdf('Hello')],
])('a file over its %i MB is refused', async (megabytes, make) => {
  const path = saved(await make())
  truncateSync(path, megabytes * 2 ** 20 + 1)
  expect((await prepare(path)).refusal).toBe(`The file is larger than ${megabytes} MB.`)
})

describe('a video', () => {
  /** A second each of red, green and blue. Piped, it states no length, like a browser's recording. */
  function clip(context, format: string, isPiped = false) {
    const scenes = 'color=red:64x48:d=1[a];color=lime:64x48:d=1[b];color=blue:64x48:d=1[c];[a][b][c]concat=3'
    const path = join(tempDir(), 'clip')
    const output = execFileSync(needProgram(context, 'ffmpeg'), [
      '-v',
      'error',
      '-filter_complex',
      scenes,
      '-f',
      format,
      isPiped ? '-' : path,
    ])
    return isPiped ? output : readFileSync(path)
  }

  test.for([['mp4'], ['avi'], ['mpegts'], ['webm', true]] as const)(
    'in %s gives frames evenly spread, or at given times',
    async ([format, isPiped], context) => {
      const video = clip(context, format, isPiped)
      expect((await prepare(video, { frames: 3 })).colours).toEqual(['red', 'green', 'blue'])
      expect((await prepare(video, { at: [2.9, 0] })).colours).toEqual(['blue', 'red'])
    },
  )

  test.for([
    [
      'frames far apart',
      [
        '-filter_complex',
        'color=red:64x48:d=5:r=0.2[a];color=blue:64x48:d=5:r=0.2[b];[a][b]concat',
        '-vsync',
        'vfr',
      ],
    ],
    [
      'more sound than picture',
      ['-filter_complex', 'color=red:64x48:d=5[a];color=blue:64x48:d=1[b];[a][b]concat;sine=d=10'],
    ],
  ])('with %s gives what a player shows at each time', async ([, source], context) => {
    const path = join(tempDir(), 'clip.mp4')
    execFileSync(needProgram(context, 'ffmpeg'), ['-v', 'error', source, path].flat())
    expect((await prepare(path, { at: [4.5, 5, 9.5] })).colours).toEqual(['red', 'blue', 'blue'])
  })

  test('is read as a file whatever its name, and a playlist leads to no other file', async (context) => {
    const [dir, name] = [tempDir(), '-i concat:$(a);%d.mp4']
    const playlist = `ffconcat version 1.0\nfile other.mp4\n`
    writeFiles(dir, { [name]: clip(context, 'mp4'), 'other.mp4': clip(context, 'mp4'), 'list.mp4': playlist })
    expect((await prepare(join(dir, name), { at: [0] })).colours).toEqual(['red'])
    expect(await prepare(join(dir, 'list.mp4'))).toMatchObject({ refusal: expect.any(String), colours: [] })
  })

  test('has a frame at its very end, and refuses later times, too many frames and damage', async (context) => {
    const video = clip(context, 'mp4')
    expect((await prepare(video)).colours).toHaveLength(4)
    expect((await prepare(video, { at: [3] })).colours).toEqual(['blue'])
    expect((await prepare(video, { at: [4] })).refusal).toBe(
      'There is no frame at 4 s: the video is 3 s long.',
    )
    expect((await prepare(video, { frames: 9 })).refusal).toContain('at most 8 pictures')
    expect((await prepare(video.subarray(0, 200))).refusal).toContain('damaged')

    vi.stubEnv('PATH', tempDir())
    onTestFinished(() => void vi.unstubAllEnvs())
    expect((await prepare(video)).refusal).toContain('Video needs ffmpeg')
  })
})
