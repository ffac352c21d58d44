import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { attachSession } from '../../rig/session.ts'
import { signedFetch, signInHeaders } from '../../rig/sign-in.ts'
import { requestOwnHost } from '../../src/core/http/own-host.ts'
import { openTab } from '../support/browser.ts'
import { pdf } from '../support/documents.ts'
import { needNewHost } from '../support/hosts.ts'
import { typedIn } from '../support/pet.ts'
import { colourAt, otherFormats, imagesKeptByDsh, picturesIn, png } from '../support/pictures.ts'
import { needProgram } from '../support/programs.ts'
import { addProvider, defaultToTextOnly, selectModel, TEXT_ONLY } from '../support/providers.ts'
import { call, gate, messagesBeforeFirstStep, noticesIn, sharedWorld } from '../support/world.ts'

const world = sharedWorld()
beforeAll(() => defaultToTextOnly(world()))
let widths = 100
const fresh = (colour = '#f00') => png(colour, widths++)
const turnsOf = async (session) => (await session.events()).filter(({ type }) => type === 'turn/end').length

const uploadUrl = ({ id }) => `${world().dsh.url}/tandem/vision/pasted?session=${id}&name=a.png`

async function upload(session, bytes, headers = {}) {
  const response = await signedFetch(uploadUrl(session), {
    method: 'POST',
    headers: { 'content-type': 'application/octet-stream', ...headers },
    body: bytes,
  })
  return { status: response.status, ...(await response.json()) }
}

const coloursSentTo = ({ sideRequests }) =>
  Promise.all(sideRequests.flatMap(picturesIn).map((bytes) => colourAt(bytes)))

async function pasting(context, given?, locale = 'en-US') {
  const session = given ?? (await world().session())
  const tab = await openTab(context, world().dsh.url, {
    session: session.id,
    locale,
    permissions: ['clipboard-read', 'clipboard-write'],
  })
  const { page } = tab
  const box = page.locator('[data-composer-card] :is(textarea, [contenteditable])')
  await page.waitForFunction(() => document.head.innerHTML.includes('.tandem-thumbnail'))
  await tab.edits.waitFor()
  return {
    ...tab,
    session,
    box,
    strip: page.getByRole('region', { name: /^(?:Your images|你的图片)$/ }),
    /** Those that dsh itself holds for the next message. */
    withDsh: page.locator('[data-composer-card] img'),
    /** Through the real clipboard. */
    paste: async (bytes) => {
      await page.evaluate(
        (data) =>
          navigator.clipboard.write([
            new ClipboardItem({ 'image/png': new Blob([new Uint8Array(data)], { type: 'image/png' }) }),
          ]),
        [...bytes],
      )
      await box.press('ControlOrMeta+v')
    },
    /** As from a file manager. */
    drop: async (...names) => {
      const input = await page.context().newCDPSession(page)
      const data = {
        items: [],
        files: names.map((name) => join(session.workspace, name)),
        dragOperationsMask: 1,
      }
      for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
        await input.send('Input.dispatchDragEvent', { type, x: 700, y: 300, data })
    },
  }
}

test('without a vision model, a pasted image says how to add one, and the message still goes', async (context) => {
  const [words, session] = [await addProvider(world(), 'words', ['text']), await world().session()]
  await selectModel(world(), session, 'words')
  const { paste, strip, send } = await pasting(context, session)
  await paste(await fresh())
  await strip.getByText(/^No model .*accepts images.* open Settings, Models/).waitFor()
  await send('what is this?')
  await expect.poll(() => turnsOf(session)).toBe(1)
  expect(noticesIn(words.requests.at(-1))).toEqual([expect.stringContaining('It could not be described')])
  expect(await coloursSentTo(world().model)).toEqual([])
})

test('a pasted image reaches a text-only model once, as a description and a path that answers more', async (context) => {
  const eye = await addProvider(world(), 'eye')
  const { session, page, paste, strip, send, errors } = await pasting(context)
  await paste(await fresh())
  await expect.poll(() => strip.getByRole('img').evaluate((image) => image.naturalHeight)).toBe(48)
  await strip.getByText('goes to eye/m to be described').waitFor()
  expect(eye.sideRequests).toEqual([])

  await send('what is this?')
  await expect.poll(() => turnsOf(session)).toBe(1)
  await strip.waitFor({ state: 'hidden' })
  const [notice] = noticesIn(world().model.requests.at(-1))
  expect(notice).toContain('Account 1')
  expect(await colourAt(picturesIn(eye.sideRequests[0])[0])).toBe('red')

  const [, path] = /Path: (.+)/.exec(notice)!
  const more = call('vision_describe', { path, prompt: 'And the corner?' })
  expect(await session.prompt('more', more)).toMatchObject({
    notices: [notice],
    results: [expect.stringContaining('Account 2')],
  })
  const { sessionId } = await world().dsh.call<{ sessionId: string }>('session.fork', {
    sessionId: session.id,
  })
  const fork = attachSession(world(), sessionId, session.workspace)
  expect((await fork.prompt('more', more)).results.at(-1)).toContain('Account 2')
  expect((await (await world().session()).prompt('more', more)).results[0]).toContain('is outside')
  expect([world().model.requests.flatMap(picturesIn), imagesKeptByDsh(world()), errors]).toEqual([[], [], []])
  await page.getByText('Told the agent: 1 image').waitFor()
})

test('the refusal of a file goes with the next message', async (context) => {
  const { session, box, drop, strip, send } = await pasting(context)
  session.write({ 'fake.png': 'text' })
  await drop('fake.png')
  await strip.getByText('fake.png is not a PNG').waitFor()
  await send('never mind')
  await strip.waitFor({ state: 'detached' })

  await expect.poll(() => turnsOf(session)).toBe(1)
  await drop('fake.png')
  await strip.getByText('fake.png is not a PNG').waitFor()
  await box.press('Enter')
  await strip.waitFor({ state: 'detached' })
})

test('dropped images survive a reload, a removed one is never sent, and Enter alone sends the rest', async (context) => {
  const eye = await addProvider(world(), 'eye')
  const { session, page, box, drop, strip } = await pasting(context)
  session.write({ '红 <b>.png': await fresh(), 'blue.png': await fresh('#00f'), 'fake.png': 'text' })
  await drop('红 <b>.png', 'fake.png', 'blue.png')
  await strip.getByRole('img', { name: 'blue.png' }).waitFor()
  expect(await strip.getByRole('alert').innerText()).toBe(
    'fake.png is not a PNG, JPEG, WebP, GIF, HEIC, AVIF, BMP or TIFF image.',
  )
  await box.click()

  await page.reload()
  await strip.getByRole('button', { name: 'Remove 红 <b>.png' }).click()
  await expect.poll(() => strip.getByRole('img').count()).toBe(1)
  await box.press('Enter')
  await expect.poll(() => turnsOf(session)).toBe(1)
  expect(await typedIn(session)).toEqual(['[image]'])
  expect(await coloursSentTo(eye)).toEqual(['blue'])
})

test.for(['Enter', 'Send'])('%s waits for an image that is still on its way', async (how, context) => {
  await addProvider(world(), 'eye')
  const { session, page, paste, box } = await pasting(context)
  const slow = Promise.withResolvers<void>()
  await page.route('**/vision/session*', (route) => slow.promise.then(() => route.continue()))
  await paste(await fresh())
  await box.fill('quick')
  await (how === 'Enter' ? box.press('Enter') : page.getByRole('button', { name: 'Send message' }).click())
  slow.resolve()
  await expect.poll(() => turnsOf(session)).toBe(1)
  expect(noticesIn(world().model.requests.at(-1))).toEqual([expect.stringContaining('Account 1')])
})

test('in a busy session each message takes the images that it was sent with, and no later one', async () => {
  const eye = await addProvider(world(), 'eye')
  const [session, held] = [await world().session(), gate()]
  await session.start('work', held.script)
  await held.reached
  for (const [text, colour] of [
    ['one', '#f00'],
    ['two', '#0f0'],
  ]) {
    await upload(session, await fresh(colour))
    await session.start(text)
  }
  await upload(session, await fresh('#00f'))
  const states = async () =>
    (await world().get<any>(`/vision/pasted?session=${session.id}`)).pasted.map(({ state }) => state)
  expect(await states()).toEqual(['queued', 'queued', 'draft'])
  held.open()
  await expect.poll(() => turnsOf(session)).toBe(3)
  const said = world()
    .model.requests.at(-1)!
    .messages.flatMap(({ content }) => /^one$|^two$|Account \d/.exec(content) ?? [])
  expect(said).toEqual(['one', 'Account 1', 'two', 'Account 2'])
  expect(await coloursSentTo(eye)).toEqual(['red', 'green'])
  await expect.poll(states).toEqual(['draft'])
})

test('an image follows the draft when a new session is given another workspace', async (context) => {
  const other = await world().session()
  const { page, paste, strip, session } = await pasting(context)
  await paste(await fresh())
  await strip.getByRole('img').waitFor()
  await page.getByRole('button', { name: 'Choose workspace' }).click()
  await page.getByRole('menuitem', { name: basename(other.workspace), exact: true }).click()
  await expect.poll(() => world().get(`/vision/pasted?session=${session.id}`)).toMatchObject({ pasted: [] })
  await strip.getByRole('img').waitFor()
})

test.each([
  ['a stop', 'later'],
  ['SIGINT', 'later'],
  ['SIGKILL', 'later'],
  ['a stop', 'first'],
  ['SIGKILL', 'first'],
])('%s while the vision model looks loses neither the %s message nor the image', async (how, which) => {
  const eye = await addProvider(world(), 'eye')
  const [session, held] = [await world().session(), gate()]
  const earlier = which === 'first' ? [] : ['hello']
  for (const text of earlier) await session.prompt(text)
  eye.answers.push(held.script)
  await upload(session, await fresh())
  const turn = await session.start('my long question')
  await held.reached
  expect(await typedIn(session)).toEqual(which === 'first' ? [] : ['hello', 'my long question'])
  if (how === 'a stop') await session.cancel().then(turn.ended)
  // An orderly exit makes dsh drop every pending message, which the first one still is.
  await world().restart(how === 'SIGKILL' || which === 'first' ? 'SIGKILL' : 'SIGINT')
  expect((await session.prompt('go on')).notices.at(-1)).toContain('Account 2')
  expect(await typedIn(session)).toEqual([...earlier, 'my long question', 'go on'])
  expect(await messagesBeforeFirstStep(session)).toEqual([])
})

test('a wrong, foreign, oversized or ninth upload is refused and leaves no file', async () => {
  const session = await world().session()
  const files = () => readdirSync(join(world().home, 'tandem/images'), { recursive: true }).length
  const [before, image] = [files(), await png('#f00', 900, 900)]
  expect(await upload(session, image.subarray(0, 2000))).toMatchObject({
    status: 400,
    error: expect.stringContaining('damaged'),
  })
  expect(await upload(session, image, { origin: 'http://other.example' })).toMatchObject({ status: 403 })
  expect(await upload(session, image, { 'content-type': 'text/plain' })).toMatchObject({ status: 403 })
  // Only announced: the refusal comes at once, and could cut off a body that is being written.
  const headers = { 'content-type': 'application/octet-stream', 'content-length': String(25 * 2 ** 20 + 1) }
  const oversized = await requestOwnHost(uploadUrl(session), {
    method: 'POST',
    headers: { ...headers, ...signInHeaders(world().dsh.url) },
  })
  expect(oversized.json).toMatchObject({ error: expect.stringContaining('25 MB') })
  expect(await upload({ id: 'none' }, image)).toMatchObject({ status: 404 })
  expect(files()).toBe(before)
  const statuses = await Promise.all(
    Array.from({ length: 9 }, async () => (await upload(session, image)).status),
  )
  expect(statuses.toSorted((a, b) => a - b)).toEqual([...Array(8).fill(200), 409])
})

test("a session whose model takes images keeps dsh's own paste and drop", async (context) => {
  const eye = await addProvider(world(), 'eye')
  const session = await world().session({ 'blue.png': await fresh('#00f') })
  await selectModel(world(), session, 'eye')
  const { paste, drop, strip, send, withDsh } = await pasting(context, session)
  await paste(await fresh())
  await drop('blue.png')
  await expect.poll(() => withDsh.count()).toBe(2)
  expect(await strip.count()).toBe(0)
  await send('what are these?')
  await expect.poll(() => eye.requests.flatMap(picturesIn)).toHaveLength(2)
  expect(JSON.stringify(eye.requests[0])).not.toContain('notice from Tandem')
})

test.for([
  ['Enter', 'en-US'],
  ['Send', 'zh-CN'],
])(
  'an image pasted before a switch to a text-only model is described, however soon %s follows',
  async ([how, locale], context) => {
    const eye = await addProvider(world(), 'eye')
    const session = await world().session()
    await selectModel(world(), session, 'eye')
    const { page, box, paste, withDsh, errors } = await pasting(context, session, locale)
    await paste(await fresh('#0f0'))
    await withDsh.waitFor()
    await box.fill('what is this?')
    // The page learns of the switch only after it has been told to send.
    const slow = Promise.withResolvers<void>()
    await page.route('**/vision/session*', (route) => slow.promise.then(() => route.continue()))
    await selectModel(world(), session, ...TEXT_ONLY)
    await (how === 'Enter' ? box.press('Enter') : page.getByRole('button', { name: '发送消息' }).click())
    slow.resolve()
    await expect.poll(() => turnsOf(session)).toBe(1)
    expect(noticesIn(world().model.requests.at(-1))).toEqual([expect.stringContaining('Account 1')])
    expect([await typedIn(session), await coloursSentTo(eye), await withDsh.count(), errors]).toEqual([
      ['what is this?'],
      ['green'],
      0,
      [],
    ])
  },
)

test('a switch moves an image to the strip, which names where it would go after each further switch', async (context) => {
  const [eye, other] = [await addProvider(world(), 'eye'), await addProvider(world(), 'other')]
  const session = await world().session()
  await selectModel(world(), session, 'eye')
  const { box, paste, strip, withDsh } = await pasting(context, session)
  await paste(await fresh())
  await withDsh.waitFor()
  await selectModel(world(), session, ...TEXT_ONLY)
  await strip.getByText('goes to eye/m').waitFor()
  await withDsh.waitFor({ state: 'detached' })
  await selectModel(world(), session, 'other')
  await strip.getByText('goes to other/m').waitFor()
  await box.press('Enter')
  await expect.poll(() => turnsOf(session)).toBe(1)
  expect([await coloursSentTo(eye), await coloursSentTo(other)]).toEqual([[], ['red']])
})

test("images from dsh's file picker are described, and an SVG or a PDF goes on to dsh", async (context) => {
  needNewHost(context, 'rc.8 attaches no files')
  const eye = await addProvider(world(), 'eye')
  const session = await world().session({
    'red.png': await fresh(),
    'green.png': await fresh('#0f0'),
    'blue.png': await fresh('#00f'),
    'fake.png': 'text',
    'logo.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
    'paper.pdf': pdf('Hello'),
  })
  const { page, drop, strip, send, withDsh, errors } = await pasting(context, session)
  const card = page.locator('[data-composer-card]')
  const picked = ['red.png', 'paper.pdf', 'green.png', 'fake.png']
  await card.locator('input[type=file]').setInputFiles(picked.map((name) => join(session.workspace, name)))
  await strip.getByText('fake.png is not a PNG').waitFor()
  // What we could not take stays where it was.
  await expect.poll(() => withDsh.count()).toBe(1)
  await card.getByRole('button', { name: /Remove.*fake\.png/ }).click()
  await strip.getByRole('button', { name: 'Remove green.png' }).click()

  await drop('logo.svg', 'blue.png')
  await strip.getByRole('img', { name: 'blue.png' }).waitFor()
  await card.getByText('logo.svg').waitFor()
  expect(await strip.getByRole('alert').count()).toBe(0)
  await expect.poll(() => card.getByRole('button', { name: 'Send message' }).isEnabled()).toBe(true)
  await send('what are these?')
  await expect.poll(() => turnsOf(session)).toBe(1)
  expect((await coloursSentTo(eye)).map(String).toSorted()).toEqual(['blue', 'red'])
  const said = world()
    .model.requests.at(-1)!
    .messages.map(({ content }) => content)
    .join()
  expect(said).toContain('File "logo.svg"')
  await page.getByText('Done.', { exact: true }).waitFor()
  expect(await card.innerText()).not.toMatch(/what are these|logo\.svg/)

  const [, path] = /saved at (".+?paper\.pdf")/.exec(said)!
  const { results } = await session.prompt('read it', call('vision_describe', { path: JSON.parse(path) }))
  expect([results, errors]).toEqual([[expect.stringContaining('Account 3')], []])
})

test('Settings picks a vision model and tests it', async (context) => {
  const other = await addProvider(world(), 'other')
  const card = (await (await openTab(context, world().dsh.url)).openSettings())('vision')
  await card.getByLabel('Vision model').selectOption('other/m')
  await expect
    .poll(() => world().get('/settings'))
    .toMatchObject({ settings: { vision: { model: 'other/m' } } })
  other.answers.push({ text: 'Two shapes.' }, { status: 401 })
  await card.getByRole('button', { name: 'Test' }).click()
  await card.getByText('other/m said: Two shapes.').waitFor()
  expect(await colourAt(picturesIn(other.sideRequests[0])[0], 0.28)).toBe('red')
  await card.getByRole('button', { name: 'Test' }).click()
  await card.getByText(/other\/m failed: .*401/).waitFor()
})

test('case 51: HEIC, AVIF, BMP and TIFF go with Send alone, and show with my message, also after a reload', async (context) => {
  needProgram(context, 'ffmpeg')
  const eye = await addProvider(world(), 'eye')
  await world().set({ vision: { model: 'eye/m', cacheMb: 0 } })
  context.onTestFinished(() => world().set({ vision: { model: '', cacheMb: 5 } }))
  const { session, page, drop, strip } = await pasting(context)
  const formats = await otherFormats()
  const names = ['heic', 'avif', 'bmp', 'tiff'].map((extension) => `photo.${extension}`)
  session.write(Object.fromEntries(names.map((name) => [name, formats[name.slice(6)]])))
  await drop(...names)
  await strip.getByRole('img', { name: 'photo.tiff' }).waitFor()
  await page.getByRole('button', { name: 'Send message' }).click()
  await expect.poll(() => turnsOf(session)).toBe(1)
  expect(
    noticesIn(world().model.requests.at(-1))
      .join()
      .match(/Account \d/g),
  ).toHaveLength(4)
  expect(await colourAt(picturesIn(eye.sideRequests[0])[0], 0.2)).toBe('red')
  await strip.waitFor({ state: 'hidden' })
  await expect.poll(() => page.getByRole('button', { name: 'Send message' }).isDisabled()).toBe(true)

  await page.reload()
  for (const name of names)
    await expect
      .poll(() =>
        page
          .getByRole('link', { name })
          .getByRole('img')
          .evaluate((image) => image.naturalWidth),
      )
      .toBe(64)
  await expect.poll(() => page.getByRole('button', { name: 'Send message' }).isDisabled()).toBe(true)
})

test('an image whose description failed is tried again with a click, and one goes with words to the whale', async (context) => {
  const eye = await addProvider(world(), 'eye')
  await world().set({ vision: { model: 'eye/m' } })
  context.onTestFinished(() => world().set({ vision: { model: '' }, bridge: { enabled: false } }))
  const { session, page, paste, strip, send } = await pasting(context)
  eye.answers.push({ status: 400 }, { text: 'A red box' }, { text: 'A blue box' })
  await paste(await fresh())
  await strip.getByRole('img').waitFor()
  await send('what is this?')
  await expect.poll(() => turnsOf(session)).toBe(1)
  await page.getByRole('button', { name: 'Try again' }).click()
  await expect.poll(() => noticesIn(world().model.requests.at(-1)).at(-1)).toContain('A red box')

  await world().set({ bridge: { enabled: true, session: session.id } })
  await upload(session, await fresh('#00f'))
  await world().request('/bridge/chat', 'POST', { text: 'and this?' })
  expect(noticesIn(world().model.requests.at(-1)).at(-1)).toContain('A blue box')
})

test('an image that is tried again in a branch goes there, and not to the parent', async (context) => {
  const eye = await addProvider(world(), 'eye')
  await world().set({ vision: { model: 'eye/m' } })
  context.onTestFinished(() => world().set({ vision: { model: '' } }))
  const { session, page, paste, strip, send } = await pasting(context)
  eye.answers.push({ status: 400 }, { text: 'A green box' })
  await paste(await fresh())
  await strip.getByRole('img').waitFor()
  await send('what is this?')
  await expect.poll(() => turnsOf(session)).toBe(1)
  const { sessionId } = await world().dsh.call<any>('session.fork', { sessionId: session.id })
  await page.goto(`${world().dsh.url}/?session=${sessionId}`)
  await page.waitForResponse((response) => response.url().includes(`/vision/pasted?session=${sessionId}`))
  await page.getByRole('button', { name: 'Try again' }).click()
  await expect.poll(() => noticesIn(world().model.requests.at(-1)).at(-1)).toContain('A green box')
  expect(await world().get(`/vision/pasted?session=${session.id}`)).toMatchObject({ pasted: [] })
})
