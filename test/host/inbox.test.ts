import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { writeFiles } from '../../rig/files.ts'
import { waitFor } from '../../rig/wait.ts'
import { alertLog } from '../support/alerts.ts'
import { openTab } from '../support/browser.ts'
import { isOldHost, needNewHost } from '../support/hosts.ts'
import { answerLog, asking, inboxOf, question, waitingAt } from '../support/inbox.ts'
import { call, delegate, escalated, gate, ownWorld, sharedWorld, shell } from '../support/world.ts'

const world = sharedWorld()
const answer = (body) => world().request('/inbox/answer', 'POST', body)
const COLOURS = question('colour', 'Which colour?', ['Red', 'Green', 'Blue', 'Black', 'White'])
const SIZES = question('size', '哪些尺码？', ['S', 'M', 'L', 'XL', 'XXL'], { multi_select: true })

async function openInbox({ page }) {
  await page.getByRole('button', { name: 'Inbox', exact: true }).click()
  return page.getByRole('region', { name: 'Inbox', exact: true })
}

test('case 63: three sessions wait, a page connects afterwards, and each is answered there', async (context) => {
  const allowed = await waitingAt(world(), escalated('echo zebra > out.txt'))
  const denied = await waitingAt(world(), escalated('echo lion > out.txt'))
  const asked = await waitingAt(world(), asking(COLOURS, SIZES))
  expect(allowed.request).toMatchObject({
    kind: 'approval',
    command: 'echo zebra > out.txt',
    reason: expect.stringMatching(/danger-full-access.*It writes outside/),
    isWhole: true,
  })
  const own = await openTab(context, `${world().dsh.url}/?session=${allowed.session.id}`)
  const card = own.page.getByRole('button', { name: /^Allow/ })
  await card.waitFor()

  const tab = await openTab(context, world().dsh.url, { viewport: { width: 1366, height: 650 } })
  await expect.poll(() => tab.page.locator('.tandem-inbox-icon').innerText()).toBe('3')
  const inbox = await openInbox(tab)
  const entry = (text) => inbox.getByRole('listitem').filter({ hasText: text })
  await entry('lion').waitFor()
  await entry('zebra').getByRole('button', { name: 'Allow once' }).dblclick({ delay: 150 })
  await allowed.result()
  await card.waitFor({ state: 'detached' })
  expect(allowed.session.read('out.txt')).toContain('zebra')

  await entry('lion').getByRole('button', { name: 'Deny' }).click()
  expect(await denied.result()).toMatch(/reject/)
  expect(existsSync(join(denied.session.workspace, 'out.txt'))).toBe(false)

  await inbox.getByLabel('Black').check()
  for (const size of ['M', 'XXL']) await inbox.getByLabel(size, { exact: true }).check()
  await inbox.getByRole('button', { name: 'Send answer' }).click()
  expect(await asked.result()).toMatch(/colour.*Black.*size.*M.*XXL/)
  expect(answerLog(world(), allowed.session)).toMatchObject([{ from: 'inbox', allow: true }])
  expect(tab.errors).toEqual([])
})

test("the first answer wins, be it ours or that of dsh's own card", async (context) => {
  const ours = await waitingAt(world(), escalated('echo once >> count.txt'))
  const replies = await Promise.all([true, true, true].map((allow) => answer({ id: ours.request.id, allow })))
  expect(replies.map(({ status }) => status).sort((left, right) => left - right)).toEqual([200, 409, 409])
  await ours.result()
  expect(ours.session.read('count.txt').trim()).toBe('once')

  const theirs = await waitingAt(world(), escalated('echo mine'))
  const { page } = await openTab(context, `${world().dsh.url}/?session=${theirs.session.id}`)
  await page.getByRole('button', { name: /^Allow/ }).click()
  expect(await theirs.result()).toContain('mine')
  expect((await answer({ id: theirs.request.id, allow: false })).status).toBe(409)
  expect(answerLog(world(), theirs.session)).toMatchObject([{ from: 'dsh', outcome: 'allowed' }])

  const stopped = await waitingAt(world(), asking(COLOURS))
  await stopped.session.cancel()
  await expect
    .poll(() => inboxOf(world(), stopped.session))
    .toMatchObject({ waiting: [], finished: [{ outcome: 'stopped' }] })
})

test("an answer that does not fit is refused, and so is the command line's token", async () => {
  const { request, result } = await waitingAt(world(), asking(COLOURS))
  const { id } = request
  for (const bad of [
    {},
    { allow: true },
    { answers: [] },
    { answers: [{ id: 'other', selected: ['Red'] }] },
    { answers: [{ id: 'colour', selected: ['Pink'] }] },
    { answers: [{ id: 'colour', selected: ['Red', 'Blue'] }] },
  ])
    expect((await answer({ id, ...bad })).status).toBe(400)

  const good = { id, answers: [{ id: 'colour', selected: [], custom: '淡紫色' }] }
  const { token } = JSON.parse(
    readFileSync(join(world().home, `tandem/hosts/${world().dsh.pid}.json`), 'utf8'),
  )
  const { status } = await fetch(`${world().dsh.url}/tandem/inbox/answer`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(good),
  })
  expect(status).toBe(isOldHost() ? 403 : 401)
  expect((await answer(good)).status).toBe(200)
  expect(await result()).toContain('淡紫色')
})

test('a secret in a command is masked, and a call is never shown in place of another with its id', async () => {
  const { request, session } = await waitingAt(
    world(),
    escalated('curl -u me:hunter2-made-up1 http://127.0.0.1:1'),
  )
  expect(request).toMatchObject({ isWhole: false, command: expect.stringContaining('[redacted]') })
  await session.cancel()
  await expect.poll(() => answerLog(world(), session)).toMatchObject([{ outcome: 'withdrawn' }])
  expect(JSON.stringify([request, answerLog(world(), session)])).not.toContain('hunter2')

  const twins = {
    calls: ['echo a', 'rm -r b'].map((command) => ({ ...escalated(command).calls![0], id: 'same' })),
  }
  const first = await waitingAt(world(), twins)
  expect(first.request).toMatchObject({ command: expect.stringMatching(/^(?:echo a)?$/) })
  await first.session.cancel()
})

test('case 66: a waiting session needs me, and one with a subagent at work is working', async () => {
  const waiting = await waitingAt(world(), asking(COLOURS))
  expect(await inboxOf(world(), waiting.session)).toMatchObject({
    waiting: [{ kind: 'question' }],
    working: [],
  })
  await waiting.session.cancel()

  const [session, held] = [await world().session(), gate()]
  const background = delegate(
    world(),
    { prompt: 'Look around', run_in_background: !isOldHost() },
    held.script,
  )
  await session.start('go', background, { text: 'Started.' })
  await held.reached
  await waitFor(
    "the parent's turn to end",
    async () => isOldHost() || JSON.stringify(await session.events()).includes('turn/end'),
  )
  await expect
    .poll(() => inboxOf(world(), session))
    .toMatchObject({ working: [{ step: expect.stringMatching(/subagent|Help/i) }], finished: [] })
  held.open()
  await waitFor('the result', async () => {
    const { working, finished } = await inboxOf(world(), session)
    expect(working.map(({ step }) => step)).not.toContain('Finished')
    return finished.length > 0
  })
  expect(await inboxOf(world(), session)).toMatchObject({ working: [], finished: [{ outcome: 'done' }] })
})

test('a result is true, survives a restart, and is seen once I open it', async (context) => {
  const own = await ownWorld()
  const red = await own.session({ 'package.json': JSON.stringify({ scripts: { test: 'exit 1' } }) })
  const todos = ['completed', 'pending', 'pending'].map((status, index) => ({
    content: `Step ${index}`,
    status,
  }))
  await red.prompt(
    'go',
    call('todo_write', { todos }),
    call('write', { file_path: 'a.js', content: '1' }),
    shell('npm test'),
    {
      text: '**All** good.',
    },
  )
  const result = '1 file changed · tests failed · 2 to-dos left'
  await expect
    .poll(() => alertLog(own, red))
    .toMatchObject([{ title: 'Ended: Scripted session', body: expect.stringContaining(result) }])
  const killed = await waitingAt(own, asking(COLOURS))
  await own.restart('SIGKILL')
  const exited = await waitingAt(own, asking(COLOURS))
  await own.restart()

  expect(await inboxOf(own, red)).toMatchObject({
    finished: [{ tone: 'bad', summary: `${result} · All good.`, seen: false }],
  })
  for (const { session } of [killed, exited])
    expect(await inboxOf(own, session)).toMatchObject({
      waiting: [],
      working: [],
      finished: [{ tone: 'bad', seen: false }],
    })

  const other = await own.session()
  await other.prompt('go')
  const tab = await openTab(context, `${own.dsh.url}/?session=${other.id}`)
  await tab.panel.waitFor()
  await tab.page.mouse.move(600, 200)
  await tab.page.getByText('While you were away: 3 ended with a problem').waitFor()
  await tab.page.getByRole('button', { name: 'Open the inbox' }).click()
  await tab.page.getByRole('listitem').filter({ hasText: result }).getByRole('button').click()
  await tab.page.getByRole('strong').getByText('All', { exact: true }).waitFor()
  await expect.poll(() => inboxOf(own, red)).toMatchObject({ finished: [{ seen: true }] })
  expect(await inboxOf(own, killed.session)).toMatchObject({ finished: [{ seen: false }] })
})

test('an automation task is named, and can be set to alert only on a problem', async (context) => {
  needNewHost(context, "rc.8's presets have no schedules.")
  await world().set({ notify: { automations: 'problems' } })
  const session = await world().session()
  const schedule = (title) => call('schedule_create', { title, prompt: 'Check', after_seconds: 2 })
  await session.prompt('remind me', schedule('Nightly backup'))
  await expect
    .poll(() => inboxOf(world(), session))
    .toMatchObject({ finished: [{ automation: 'Nightly backup' }] })
  await session.prompt('again', schedule('Weekly report'), { text: 'Set.' }, { status: 400 })
  await expect
    .poll(() => alertLog(world(), session).map(({ title, withheld }) => [title, withheld]))
    .toEqual([
      ['Done: Scripted session', undefined],
      ['Done: Nightly backup · Scripted session', 'switched-off'],
      ['Done: Scripted session', undefined],
      ['Failed: Weekly report · Scripted session', undefined],
    ])
})

test('a request is listed again after every feature that shows it was off, and a stop declines nothing', async () => {
  const { session } = await waitingAt(world(), escalated('echo zebra'))
  for (const enabled of [false, true]) await world().set({ inbox: { enabled }, notify: { enabled } })
  await expect.poll(() => inboxOf(world(), session)).toMatchObject({ waiting: [{ command: 'echo zebra' }] })
  await session.cancel()
  await expect
    .poll(() => inboxOf(world(), session))
    .toMatchObject({ waiting: [], finished: [{ outcome: 'stopped', result: 'Stopped before the end' }] })
})

test('a timed question takes a late answer, until I write to its session or archive it', async (context) => {
  needNewHost(context, 'rc.8 has no timed questions.')
  const tool = { id: 'ask', name: '@deepseek-ai/dsh-tool-ask-user', config: { mode: 'timed', timeout: 1 } }
  const preset = { id: 'preset-timed', name: '@deepseek-ai/dsh-agent-preset' }
  const patch = [{ insert: [{ ...preset, config: { id: 'timed', order: 9, plugins: [tool] } }] }]
  const own = await ownWorld({
    prepare: (home) => writeFiles(home, { 'profiles/web/cordis.patch.yml': JSON.stringify(patch) }),
  })
  async function ranOut() {
    const session = await own.session({}, { preset: 'timed' })
    await session.prompt('go', asking(COLOURS))
    const { id } = (await inboxOf(own, session)).waiting[0]
    const answers = [{ id: 'colour', selected: ['Blue'] }]
    return {
      session,
      answer: async () => (await own.request('/inbox/answer', 'POST', { id, answers })).status,
    }
  }
  const [answered, passed, archived] = [await ranOut(), await ranOut(), await ranOut()]
  await passed.session.prompt('never mind')
  await own.dsh.call('workspace.archiveSession', { sessionId: archived.session.id })
  expect((await own.get<any>('/inbox')).waiting).toMatchObject([{ session: answered.session.id }])
  expect([await passed.answer(), await archived.answer(), await answered.answer()]).toEqual([409, 409, 200])
  await expect
    .poll(() =>
      own.model.requests
        .at(-1)
        ?.messages.map(({ content }) => content)
        .join(),
    )
    .toContain('"selected":["Blue"]')
})

test('the whale says when its session needs me, and takes a click or my words', async (context) => {
  const [session, other] = [await world().session(), await world().session()]
  await world().set({ bridge: { enabled: true, session: session.id } })
  const { page } = await openTab(context, world().dsh.url, { session: other.id })
  const whale = page.getByRole('complementary', { name: 'Whale' })
  world().replies.push(escalated('echo zebra'), asking(COLOURS), { text: 'All set.' })
  await whale.getByRole('button', { name: 'Talk to the whale' }).click()
  const box = whale.getByLabel('Your message')
  await box.fill('go')
  await box.press('Enter')
  await whale.getByText('echo zebra').waitFor()
  expect(await whale.innerText()).toMatch(/^(?![^]*Thinking)[^]*Needs you/)
  await whale.getByRole('button', { name: 'Allow once' }).click()
  await whale.getByText('Which colour?').waitFor()
  await box.fill('blue')
  await box.press('Enter')
  await whale.getByText('All set.').waitFor()
  expect(answerLog(world(), session)).toMatchObject([
    { from: 'whale', allow: true },
    { from: 'whale', answers: [{ selected: ['Blue'] }] },
  ])
  await expect
    .poll(async () => (await world().get<any>('/inbox')).finished.find((each) => each.session === session.id))
    .toMatchObject({ reply: 'All set.', seen: true })
})

test('"yes" to the whale approves only what its card shows, and red tests are not left to it', async (context) => {
  const session = await world().session({ 'package.json': JSON.stringify({ scripts: { test: 'exit 1' } }) })
  await world().set({ bridge: { enabled: true, session: session.id } })
  const { page } = await openTab(context, world().dsh.url, {
    session: (await world().session()).id,
    viewport: { width: 1366, height: 650 },
  })
  const whale = page.getByRole('complementary', { name: 'Whale' })
  async function say(text) {
    await whale.getByLabel('Your message').fill(text)
    await page.keyboard.press('Enter')
  }
  world().replies.push(escalated(`echo hello${'\n'.repeat(15)}echo end`), shell('npm test'))
  await whale.getByRole('button', { name: 'Talk to the whale' }).click()
  await say('go')
  await whale.getByText('echo hello').waitFor()
  await say('yes')
  await whale.getByText('I cannot show all of it').waitFor()
  await whale.getByRole('button', { name: 'Deny' }).scrollIntoViewIfNeeded()
  await say('yes')
  await expect
    .poll(() => inboxOf(world(), session))
    .toMatchObject({ finished: [{ tone: 'bad', seen: false }] })
  await expect
    .poll(() => alertLog(world(), session).at(-1))
    .toMatchObject({ title: 'Ended: Scripted session', body: expect.stringContaining('tests failed') })
})

test('a button that slides under the pointer waits, and a half-typed answer outlasts a reload', async (context) => {
  const first = await waitingAt(world(), escalated('echo first'))
  const second = await waitingAt(world(), escalated('echo second'))
  const asked = await waitingAt(world(), asking(COLOURS))
  const tab = await openTab(context, world().dsh.url, { session: (await world().session()).id })
  const inbox = await openInbox(tab)
  await inbox.getByLabel('Answer in your own words').fill('Pale, and')
  await inbox.getByText('echo second').waitFor()
  const watching = await inbox.evaluateHandle((list) => ({
    isDisabled: new Promise((resolve) => {
      new MutationObserver(() => {
        if (!list.textContent.includes('echo first'))
          resolve(list.querySelector('[data-primary]')!.matches(':disabled'))
      }).observe(list, { subtree: true, childList: true })
    }),
  }))
  await first.session.cancel()
  expect(await watching.evaluate(({ isDisabled }) => isDisabled)).toBe(true)
  await inbox.getByRole('button', { name: 'Allow once' }).click()
  expect(await second.result()).toContain('second')

  await tab.page.reload()
  await tab.panel.waitFor()
  expect(await (await openInbox(tab)).getByLabel('Answer in your own words').inputValue()).toBe('Pale, and')
  await asked.session.cancel()
})

test('a reminder follows the settings of its own time', async (context) => {
  const reset = { onNeedsYou: true, showCommands: true, remindAfterMin: 10 }
  context.onTestFinished(() => world().set({ notify: reset }))
  await world().set({ notify: { onNeedsYou: false, remindAfterMin: 0.1 } })
  const { session } = await waitingAt(world(), escalated('echo private-name'))
  await expect.poll(() => alertLog(world(), session)).toMatchObject([{ withheld: 'switched-off' }])
  await world().set({ notify: { onNeedsYou: true, showCommands: false } })
  await expect
    .poll(() => alertLog(world(), session)[1])
    .toMatchObject({ reminder: true, body: expect.not.stringContaining('private-name') })
  await session.cancel()
})
