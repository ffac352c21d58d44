// Scenes in the chat, in the sidebar and in Settings.

import sharp from 'sharp'
import { unfolded } from '../../rig/browser.ts'
import { findProgram } from '../../rig/programs.ts'
import { defaultToTextOnly } from '../../rig/provider.ts'
import { run } from '../../rig/run.ts'
import { waitFor } from '../../rig/wait.ts'
import { call, escalated, shell } from '../../rig/world.ts'
import type { InboxView } from '../../src/features/inbox/contract.ts'
import type { Scene } from './stage.ts'

const CHART = `<svg xmlns="http://www.w3.org/2000/svg" width="320" height="200">
  <rect width="320" height="200" fill="#fdf6ec"/><g fill="#e8873a">
  <rect x="40" y="120" width="56" height="60"/><rect x="132" y="80" width="56" height="100"/>
  <rect x="224" y="30" width="56" height="150"/></g></svg>`

export const inbox: Scene = async ({ world, say, session, open, save }) => {
  const waiting = (count: number): Promise<unknown> =>
    waitFor('the request', async () => (await world.get<InboxView>('/inbox')).waiting.length === count)
  const home = await session(say('Autumn menu', '秋季菜单'), {
    'package.json': JSON.stringify({ scripts: { test: 'exit 1', build: 'sleep 60' } }),
  })
  await home.prompt('Hello')
  const form = await session(say('Booking form', '订座表单'))
  await form.prompt('Fix it', call('write', { file_path: 'form.js', content: '' }), shell('npm test'), {
    text: say(
      'I changed the date check, but one test still fails.',
      '我改了日期校验，但还有一个测试没通过。',
    ),
  })
  const release = await session(say('Release the site', '发布网站'))
  await release.start(
    'Publish',
    escalated('npm publish', say('Publishing needs the network', '发布需要联网')),
  )
  await waiting(1)
  const question = {
    id: 'day',
    question: say('Which day is the tasting?', '试吃定在哪天？'),
    options: [{ label: say('Friday', '周五') }, { label: say('Saturday', '周六') }],
  }
  const tasting = await session(say('Tasting', '试吃会'))
  await tasting.start('Plan it', call('ask_user_question', { questions: [question] }))
  await waiting(2)
  const report = await session(say('Sales report', '销售报表'))
  await report.start('Write it', shell('npm run build'))
  const { page } = await open(home, { viewport: { width: 1100, height: 780 } })
  await page.getByRole('button', { name: say('Inbox', '收件箱'), exact: true }).click()
  await save('inbox', page)
}

export const notes: Scene = async ({ session, open, save }) => {
  const menu = await session('Autumn menu')
  await menu.prompt('When do we launch?', { text: 'We launch on **12 October**, with three new dishes.' })
  const { page } = await open(menu)
  await page.getByText('12 October', { exact: true }).selectText()
  await page.getByRole('button', { name: 'Add a note' }).click()
  await page.keyboard.type('That is a Monday, and we are closed')
  const box = page.getByRole('dialog', { name: 'Write a note' })
  await save('notes', page, page.getByText('When do we launch?').last(), page.getByText('We launch on'), box)
}

export const vision: Scene = async (stage) => {
  await defaultToTextOnly(stage.world)
  const sales = await stage.session('Sales')
  await sales.prompt('Hello', { text: 'Hello. What shall we look at?' })
  const { page, composer, send, edits } = await stage.open(sales, { permissions: ['clipboard-write'] })
  await edits.waitFor()
  const picture = await sharp(Buffer.from(CHART)).png().toBuffer()
  await page.evaluate(
    (bytes) =>
      navigator.clipboard.write([
        new ClipboardItem({ 'image/png': new Blob([new Uint8Array(bytes)], { type: 'image/png' }) }),
      ]),
    [...picture],
  )
  await composer.press('ControlOrMeta+v')
  await page.getByText('to be described').waitFor()
  stage.vision.answers.push({ text: 'A chart of three orange bars, each taller than the one before.' })
  stage.world.replies.push({ text: 'Yes. Each of the three bars is taller than the one before.' })
  await send('Are sales going up?')
  const reply = page.getByText('Yes. Each of')
  await reply.waitFor()
  await stage.save('vision', page, page.getByText('Are sales going up?').last(), reply)
}

export const media: Scene = async ({ session, open, save }) => {
  const clip = await session('Clip')
  const args = '-v error -f lavfi -i testsrc2=size=400x180:duration=4 clip.webm'.split(' ')
  await run(findProgram('ffmpeg'), args, { cwd: clip.workspace })
  await clip.prompt('Make a test clip', { text: 'Here is [the clip](clip.webm).' })
  const { page } = await open(clip)
  await page.locator('video').waitFor()
  await save('media', page, page.getByText('Here is'), page.locator('video'))
}

export const tabs: Scene = async ({ session, open, save }) => {
  const menu = await session('Autumn menu')
  await menu.prompt('When do we launch?', { text: 'On 12 October.' })
  const { page, panel } = await open(menu, { viewport: { width: 1100, height: 520 } })
  await panel.waitFor()
  await page.getByRole('button', { name: 'Session in a new tab' }).hover()
  await save('tabs', page)
}

/** The whale, and then the screen's indicator, which needs it. */
export const pet: Scene = async (stage) => {
  const { world } = stage
  await defaultToTextOnly(world)
  const menu = await stage.session('Autumn menu')
  await menu.prompt('Hello')
  await world.set({ bridge: { enabled: true, session: menu.id } })
  const { page } = await stage.open(menu)
  const whale = page.getByRole('complementary', { name: 'Whale' })
  world.replies.push({ text: 'We launch on 12 October.' })
  await whale.getByRole('button', { name: 'Talk to the whale' }).click()
  await page.keyboard.type('When do we launch?')
  await page.keyboard.press('Enter')
  await whale.getByText('12 October').waitFor()
  await stage.save('bridge', page, whale)
  await whale.getByRole('button', { name: 'Close' }).click()

  await stage.desk.show('code', 'prices.csv')
  await stage.desk.press()
  await world.set({ screen: { enabled: true, intervalSec: 3600 } })
  stage.vision.answers.push({ text: 'SEEN: A price list.\nSAY: The apple tart has no price yet.' })
  const indicator = page.getByRole('region', { name: 'Screen watching' })
  await indicator.getByRole('button', { name: 'Look now' }).click()
  await whale.getByText('apple tart').waitFor()
  await stage.save('screen', page, whale, indicator)
}

export const settings: Scene = async ({ world, session, open, save }) => {
  await world.set({
    persona: { text: 'Answer briefly. Use British spelling.' },
    notify: { quietHours: '10pm-8am', webhooks: [{ kind: 'ntfy', url: 'http://127.0.0.1:8080/my-topic' }] },
  })
  const { page, openSettings } = await open(await session('Autumn menu'), {
    viewport: { width: 1100, height: 1000 },
    permissions: ['notifications'],
  })
  const card = await openSettings()
  await save('settings', page, page.getByRole('dialog'))
  await unfolded(card('relay'))
  for (const name of ['notify', 'relay', 'persona']) {
    await card(name).evaluate((element) => element.scrollIntoView({ block: 'center' }))
    await save(name, page, card(name))
  }
}
