import { copyFileSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { run } from '../../rig/run.ts'
import { signedFetch } from '../../rig/sign-in.ts'
import { openTab } from '../support/browser.ts'
import { needNewHost } from '../support/hosts.ts'
import { png } from '../support/pictures.ts'
import { needProgram } from '../support/programs.ts'
import { call, sharedWorld, switchToChinese } from '../support/world.ts'

const world = sharedWorld()
const BYTES = Buffer.from(Array.from({ length: 500 }, (_byte, index) => index % 251))
const get = (path, headers = {}, method = 'GET') =>
  signedFetch(`${world().dsh.url}/tandem/media?${new URLSearchParams({ path })}`, { headers, method })

/** Makes a real file with ffmpeg's generators. */
const generate = (context, { workspace }, source, ...rest) =>
  run(needProgram(context, 'ffmpeg'), ['-v', 'error', '-f', 'lavfi', '-i', source, ...rest], {
    cwd: workspace,
  })

test.each([
  ['bytes=0-0', 206, 0, 1],
  ['bytes=0-1', 206, 0, 2],
  ['bytes=-20', 206, 480, 500],
  ['bytes=490-900', 206, 490, 500],
  ['bytes=-900', 206, 0, 500],
  ['bytes=9-1', 200, 0, 500],
  ['bytes=0-1,5-6', 200, 0, 500],
])('the range %s gives %i', async (range, status, from, to) => {
  const { workspace } = await world().session({ '.hidden/a 片.MP4': BYTES })
  const response = await get(join(workspace, '.hidden/a 片.MP4'), { range })
  expect([response.status, response.headers.get('content-type')]).toEqual([status, 'video/mp4'])
  expect(response.headers.get('content-range')).toBe(status === 206 ? `bytes ${from}-${to - 1}/500` : null)
  expect(Buffer.from(await response.arrayBuffer())).toEqual(BYTES.subarray(from, to))
})

test('a range past the end is 416, HEAD gives the size, and another site is refused', async () => {
  const { workspace } = await world().session({ 'a.mp3': BYTES, 'empty.mp3': '' })
  const file = join(workspace, 'a.mp3')
  const past = await get(file, { range: 'bytes=500-' })
  expect([past.status, past.headers.get('content-range')]).toEqual([416, 'bytes */500'])
  expect((await get(file, {}, 'HEAD')).headers.get('content-length')).toBe('500')
  expect(await (await get(join(workspace, 'empty.mp3'))).text()).toBe('')
  expect((await get(file, { origin: 'http://other.example' })).status).toBe(403)
})

test.skipIf(process.platform === 'win32')('the real path decides, and all else is 404', async () => {
  const { workspace } = await world().session({ 'a.webm': BYTES, '.env': 'A=1', 'a.svg': '<svg/>' })
  const path = (name) => join(workspace, name)
  symlinkSync(path('.env'), path('env.mp4'))
  symlinkSync(path('a.webm'), path('latest'))
  mkdirSync(path('folder.mp4'))
  await run('mkfifo', [path('pipe.mp4')])
  expect((await get(path('latest'))).headers.get('content-type')).toBe('video/webm')
  for (const name of ['.env', 'a.svg', 'env.mp4', 'folder.mp4', 'pipe.mp4', 'gone.mp4', '.env\0.mp4'])
    expect([name, (await get(path(name))).status]).toEqual([name, 404])
  expect((await get('a.webm')).status).toBe(404)
  expect(await (await get(path('.env'))).text()).toBe(await (await get(path('.absent'))).text())
})

test('links become seekable players and a picture, also after a reload, and a bad one says why', async (context) => {
  const session = await world().session({ 'broken.mp4': 'no video' })
  await generate(context, session, 'testsrc=duration=20:size=160x90:rate=5', 'my 演示.webm')
  await generate(context, session, 'sine=duration=5', 'tone.wav')
  await generate(context, session, 'testsrc=size=64x48', '-frames:v', '1', 'chart.png')
  await generate(context, session, 'testsrc=size=32x24', '-frames:v', '1', '我的 图片 1.png')
  const { page, errors } = await openTab(context, world().dsh.url, { session: session.id })
  const links = [
    `[demo](${join(session.workspace, 'my 演示.webm')})`,
    `[tone](${pathToFileURL(join(session.workspace, 'tone.wav')).href})`,
    '![chart.png](./chart.png) ![pic](我的 图片 1.png) [gone](gone.mp4) [broken](broken.mp4) and `out/absent.png`',
  ]
  await session.prompt('go', { text: links.join(' ') })

  const durations = () =>
    page
      .locator('video, audio')
      .evaluateAll((all: HTMLMediaElement[]) => all.map(({ duration }) => Math.round(duration)))
  for (const reloads of [false, true]) {
    if (reloads) await page.reload()
    await expect.poll(durations).toEqual([20, 5])
    // Each once, whether dsh or we show it.
    await expect
      .poll(() =>
        page
          .getByRole('img', { name: /\.png$/ })
          .evaluateAll((all: HTMLImageElement[]) => all.map((it) => it.naturalWidth)),
      )
      .toEqual([64, 32])
    await page.locator('video').waitFor()
    await expect
      .poll(() => page.getByRole('figure').getByRole('status').allInnerTexts())
      .toEqual(['There is no such file.', expect.stringContaining('cannot play it')])
  }
  const reached = await page.locator('video').evaluate(async (video: HTMLVideoElement) => {
    video.currentTime = 15
    await new Promise((resolve) => (video.onseeked = resolve))
    return video.currentTime
  })
  expect(reached).toBe(15)
  expect(await page.getByRole('button', { name: /^Branch/ }).getAttribute('aria-disabled')).toBeNull()

  // Newer hosts fold away a reply that a tool call follows.
  await session.prompt('again', { text: '[tone](tone.wav)', ...call('read', { file_path: 'broken.mp4' }) })
  await expect.poll(() => page.getByRole('button', { name: /^Branch/ }).count()).toBe(2)
  await expect.poll(() => page.locator('audio:visible').count()).toBe(2)
  expect(await page.getByRole('button', { name: /^Branch/, disabled: true }).count()).toBe(0)

  await world().set({ media: { enabled: false } })
  context.onTestFinished(() => world().set({ media: { enabled: true } }))
  await expect.poll(() => page.locator('[data-chat-flow-kind=tandem-media], .tandem-media').count()).toBe(0)
  expect(errors).toEqual([])
})

test('seven long players that are paused leave the page its connections', async (context) => {
  const session = await world().session()
  const names = Array.from({ length: 7 }, (_name, index) => `${index}.wav`)
  for (const name of names) await generate(context, session, 'anullsrc=sample_rate=96000', '-t', '100', name)
  await session.prompt('go', { text: names.map((name) => `[a](${name})`).join(' ') })
  const { page, send } = await openTab(context, world().dsh.url, { session: session.id })
  await expect.poll(() => page.locator('audio').count()).toBe(7)
  await page.locator('audio').evaluateAll(async (all: HTMLAudioElement[]) => {
    for (const audio of all) await audio.play().then(() => audio.pause())
  })
  world().replies.push({ text: 'Still here' })
  await send('Hello')
  await page.getByText('Still here').waitFor()
})

test('a file that is written again shows as it is now, and two files with one name both show', async (context) => {
  const session = await world().session({
    'plot.png': await png('#f00', 10),
    'old/plot.png': await png('#00f', 30),
  })
  await generate(context, session, 'sine=d=1', 'a.wav')
  const { page } = await openTab(context, world().dsh.url, { session: session.id })
  const shown = () =>
    page
      .locator('[data-chat-flow-kind] :is(img, audio)')
      .evaluateAll((all) => all.map((each) => each.naturalWidth ?? Math.round(each.duration)))
  const reply = { text: '![plot](plot.png) [the same](./plot.png) [sound](a.wav)' }
  await session.prompt('go', reply)
  await expect.poll(shown).toEqual([10, 1])
  session.write({ 'plot.png': await png('#f00', 20) })
  await generate(context, session, 'sine=d=2', '-y', 'a.wav')
  await session.prompt('go', reply)
  await expect.poll(async () => (await shown()).slice(2)).toEqual([20, 2])
  await session.prompt('go', {
    text: `[new](plot.png) [old](${join(session.workspace, 'old/plot.png')}) [gone](gone.mp4)`,
  })
  await expect.poll(async () => (await shown()).slice(4)).toEqual([20, 30])

  await page.getByText('There is no such file.').waitFor()
  await switchToChinese(world())
  await page.getByText('文件不存在。').waitFor()
})

test("a video opens in dsh's file preview", async (context) => {
  needNewHost(context, 'rc.8 has no file preview.')
  const session = await world().session()
  await generate(context, session, 'testsrc=d=1:s=64x48', 'my clip.webm')
  await session.prompt('go', { text: 'See [the clip](<my clip.webm>).' })
  const { page, errors } = await openTab(context, world().dsh.url, { session: session.id })
  await page.getByText('the clip', { exact: true }).click()
  await expect
    .poll(() => page.locator('.tandem-media-preview video').evaluate((video) => video.videoWidth))
    .toBe(64)
  expect(errors).toEqual([])
})

test('the chat stays at its end while the media of its replies load', async (context) => {
  const session = await world().session()
  await generate(context, session, 'testsrc=size=640x480', '-frames:v', '1', 'p.png')
  await generate(context, session, 'testsrc=duration=1:size=640x480:rate=2', 'v.webm')
  await generate(context, session, 'sine=duration=1', 'a.wav')
  const viewport = { width: 1366, height: 650 }
  const { page } = await openTab(context, world().dsh.url, { session: session.id, viewport })
  const chat = page.locator('[data-conversation-scroll]')
  for (const turn of [1, 2, 3, 4]) {
    const names = ['p.png', 'v.webm', 'a.wav', 'p.png', 'v.webm'].map((name, index) => {
      copyFileSync(join(session.workspace, name), join(session.workspace, `${turn}${index}${name}`))
      return `${turn}${index}${name}`
    })
    await session.prompt('go', { text: names.map((name) => `[it](${name})`).join(' ') })
    const loaded = (all: HTMLVideoElement[]) => all.filter(({ videoWidth }) => videoWidth).length
    await expect.poll(() => page.locator('video').evaluateAll(loaded)).toBe(2 * turn)
    await expect
      .poll(() => chat.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight))
      .toBeLessThan(30)
  }
  await chat.hover()
  await page.mouse.wheel(0, -2000)
  await expect.poll(() => chat.evaluate((box) => getComputedStyle(box).overflowAnchor)).toBe('auto')
})
