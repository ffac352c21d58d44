// Against the real ntfy server.

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import jsQR from 'jsqr'
import sharp from 'sharp'
import { expect, onTestFinished, test } from 'vitest'
import { startNtfy, type Push } from '../../rig/ntfy.ts'
import { waitFor } from '../../rig/wait.ts'
import { openTab } from '../support/browser.ts'
import { answerLog, asking, inboxOf, question, waitingAt } from '../support/inbox.ts'
import { needProgram } from '../support/programs.ts'
import { call, escalated, sharedWorld } from '../support/world.ts'

const world = sharedWorld()
const FIVE = ['Red', 'Green', 'Blue', 'Black', 'White']
const labelsOf = ({ actions = [] }: Push) => actions.map(({ label }) => label)
const codeIn = ({ message }: Push) => /: ([A-Z\d]{6}) /.exec(message!)![1]

async function startPhone(context, options?, user?) {
  needProgram(context, 'ntfy')
  const ntfy = await startNtfy(options)
  onTestFinished(async () => {
    await world().set({
      inbox: { phoneUrl: '', phoneApprovals: false, phoneQuestions: false },
      notify: { publicUrl: '', webhooks: [], remindAfterMin: 10 },
    })
    await ntfy.close()
  })
  const pushes = async () => (await ntfy.read('dsh', user)).filter(({ title }) => title)
  return {
    ...ntfy,
    pushes,
    switchOn: (more = {}) =>
      world().set({
        inbox: { phoneUrl: `${ntfy.url}/dsh`, phoneApprovals: true, phoneQuestions: true, ...more },
      }),
    pushWith: (text) =>
      waitFor(`a push with ${text}`, async () =>
        (await pushes()).findLast(({ title, message }) => `${title} ${message}`.includes(text)),
      ),
    receipts: async ({ sequence_id }: Push) =>
      (await pushes())
        .filter((each) => each.sequence_id === sequence_id && !each.title!.includes('Needs you'))
        .map(({ title, message }) => `${title}: ${message}`),
  }
}

test('cases 63 and 64: the phone connects afterwards, each tap has one effect, and a receipt says what happened', async (context) => {
  const phone = await startPhone(context)
  const allowed = await waitingAt(world(), escalated('echo once >> count.txt'))
  const stopped = await waitingAt(world(), escalated('echo late'))
  const asked = await waitingAt(world(), asking(question('q', '用哪个？', ['红色', '绿色'])))
  await phone.switchOn()

  const push = await phone.pushWith('echo once')
  expect(push).toMatchObject({
    title: 'Needs you: Scripted session',
    message: expect.stringContaining('It writes outside'),
  })
  expect(labelsOf(push)).toEqual(['Allow once', 'Deny'])
  const real = push.actions![0].body!
  for (const forged of [
    real.replace(/.$/, (last) => (last === '0' ? '1' : '0')),
    allowed.request.id,
    'allow',
    '{"allow":true}',
  ])
    await phone.type('dsh-reply', forged)
  await phone.tap(await phone.pushWith('用哪个'), '绿色')
  expect(await asked.result()).toContain('绿色')
  expect((await inboxOf(world(), allowed.session)).waiting).toHaveLength(1)

  for (const label of ['Allow once', 'Allow once', 'Deny']) await phone.tap(push, label)
  await allowed.result()
  expect(allowed.session.read('count.txt').trim()).toBe('once')
  await expect
    .poll(() => phone.receipts(push))
    .toEqual([
      'Allowed once · Scripted session: dsh has taken your approval.',
      ...Array(2).fill('Nothing changed · Scripted session: It had been allowed already.'),
    ])
  expect(answerLog(world(), allowed.session)).toMatchObject([{ from: 'phone-button', allow: true }])

  const late = await phone.pushWith('echo late')
  await stopped.session.cancel()
  await expect
    .poll(() => phone.read('dsh'))
    .toContainEqual(expect.objectContaining({ event: 'message_delete', sequence_id: late.sequence_id }))
  await phone.tap(late, 'Allow once')
  await expect.poll(() => phone.receipts(late)).toEqual([expect.stringMatching(/^Nothing changed.*stopped/)])

  const stored = readdirSync(join(world().home, 'tandem'), { recursive: true, withFileTypes: true }).filter(
    (each) => each.isFile(),
  )
  for (const { parentPath, name } of stored)
    expect(readFileSync(join(parentPath, name), 'latin1')).not.toContain(real.slice(-32))
})

test('case 65: two questions with five options take a reply, and what is cut or masked cannot be approved', async (context) => {
  const phone = await startPhone(context)
  await world().set({
    notify: {
      publicUrl: 'https://dsh.example/ui/?token=made-up',
      webhooks: [{ kind: 'ntfy', url: `${phone.url}/dsh/` }],
    },
  })
  await phone.switchOn()
  const asked = await waitingAt(
    world(),
    asking(question('a', 'Walls?', FIVE), question('b', 'Doors?', FIVE, { multi_select: true })),
  )
  const push = await phone.pushWith('Walls?')
  expect(push).toMatchObject({
    click: `https://dsh.example/ui/?session=${asked.session.id}`,
    message: expect.stringMatching(/5\. White[^]*Doors[^]*5\. White/),
  })
  expect(labelsOf(push)).toEqual(['Open'])
  await phone.type('dsh', `${codeIn(push)} 9; 1`)
  await phone.pushWith('Choose one of 1–5.')
  await phone.type('dsh', `${codeIn(push).toLowerCase()}　４；1，5`)
  expect(await asked.result()).toMatch(/Black.*Red.*White/)
  await phone.pushWith('dsh has taken your answer: Black; Red, White')
  expect((await phone.pushes()).filter(({ message }) => message!.includes('Walls?'))).toHaveLength(1)

  for (const [mark, command] of [
    ['long', `echo long ${'x'.repeat(6000)}`],
    ['masked', 'echo masked; export API_KEY=made-up-12345678'],
    ['padded', `echo padded${'\n'.repeat(30)}echo hidden`],
    ['turned', 'echo turned \u202e'],
  ]) {
    const { result } = await waitingAt(world(), escalated(command))
    const blind = await phone.pushWith(`echo ${mark}`)
    expect(labelsOf(blind)).toEqual(['Deny', 'Open'])
    expect(blind.message).toMatch(/^Not all of this can be shown(?![^]*made-up)/)
    await phone.tap(blind, 'Deny')
    expect(await result()).toMatch(/reject/)
  }
})

test('the two switches are apart, a plan counts as an approval, and one reminder follows', async (context) => {
  const phone = await startPhone(context)
  await world().set({ notify: { remindAfterMin: 0.02 } })
  await phone.switchOn({ phoneApprovals: false })
  const planning = await world().session()
  await planning.command('/plan')
  const plan = await waitingAt(world(), call('exit_plan_mode', { plan: '# Paint it\nTwo coats.' }), planning)
  const asked = await waitingAt(world(), asking(question('q', 'Which port?')))
  const reminder = await phone.pushWith('Reminder')
  await phone.type('dsh-reply', `${codeIn(reminder)} 8080`)
  expect(await asked.result()).toContain('8080')
  await phone.pushWith('Answered')
  expect((await phone.pushes()).map(({ title }) => title!.split(/:| ·/)[0])).toEqual([
    'Needs you',
    'Reminder',
    'Answered',
  ])

  await phone.switchOn()
  const first = await phone.pushWith('Two coats')
  expect(labelsOf(first)).toEqual(['Approve', 'Keep planning'])
  await phone.switchOn({ phoneApprovals: false })
  await phone.tap(first, 'Approve')
  await expect.poll(() => phone.receipts(first)).toEqual([expect.stringContaining('out of date')])
  expect((await inboxOf(world(), planning)).waiting).toHaveLength(1)
  await phone.switchOn()
  await phone.tap(
    await waitFor('a new push', async () =>
      (await phone.pushes()).find(
        (each) =>
          each.actions && each.message!.includes('Two coats') && each.sequence_id !== first.sequence_id,
      ),
    ),
    'Approve',
  )
  expect(await plan.result()).toContain('Plan approved')
})

test('a dropped connection shows in health and resumes, with the tap that it missed', async (context) => {
  const phone = await startPhone(context)
  await phone.switchOn()
  const { result } = await waitingAt(world(), escalated('echo zebra'))
  const push = await phone.pushWith('echo zebra')
  await phone.stop()
  await expect
    .poll(() => world().health('inbox'))
    .toMatchObject({ state: 'degraded', reason: expect.stringContaining('Nothing answers at this address') })
  await phone.start()
  await phone.tap(push, 'Allow once')
  expect(await result()).toContain('zebra')
  await expect.poll(() => world().health('inbox')).toEqual({ state: 'on' })
})

test('after a crash, only the push that was still out is marked as out of date', async (context) => {
  const phone = await startPhone(context)
  await phone.switchOn()
  const answered = await waitingAt(world(), escalated('echo lion'))
  await phone.tap(await phone.pushWith('echo lion'), 'Deny')
  await answered.result()
  await waitingAt(world(), escalated('echo zebra'))
  const push = await phone.pushWith('echo zebra')
  await world().restart('SIGKILL', () => phone.tap(push, 'Allow once'))
  await expect.poll(async () => (await phone.receipts(push))[0]).toContain('out of date')
  expect(await phone.receipts(await phone.pushWith('echo lion'))).toEqual([expect.stringMatching(/^Denied/)])
})

test('a push that outlives its request in an outage goes when the server is back', async (context) => {
  const phone = await startPhone(context)
  await phone.switchOn()
  const withdrawn = async () =>
    (await phone.read('dsh'))
      .filter(({ event }) => event === 'message_delete')
      .map((each) => each.sequence_id)
  const interruptions = {
    setting: () => phone.switchOn({ phoneQuestions: false }),
    restart: () => world().restart(),
  }
  for (const [name, interrupt] of Object.entries(interruptions)) {
    const { session } = await waitingAt(world(), escalated(`echo ${name}`))
    const push = await phone.pushWith(`echo ${name}`)
    await phone.stop()
    await session.cancel()
    await interrupt()
    await phone.start()
    await expect.poll(withdrawn, { timeout: 40_000 }).toContain(push.sequence_id)
  }

  await waitingAt(world(), escalated('echo crash'))
  const push = await phone.pushWith('echo crash')
  await world().restart('SIGKILL', phone.stop)
  await world().restart()
  await phone.start()
  await expect
    .poll(() => phone.receipts(push), { timeout: 40_000 })
    .toEqual([expect.stringContaining('out of date')])
})

test("with the manual's access rules, nothing on this computer can read a button", async (context) => {
  const phone = await startPhone(context, { hasAccessRules: true }, 'phone:p1')
  const rules = readFileSync(new URL('../../docs/inbox.md', import.meta.url), 'utf8').match(
    /(?<=^ntfy )(?:user|access) .*/gm,
  )!
  for (const rule of rules)
    await phone.admin(
      rule.replace(/ *#.*/, '').replaceAll('TOPIC', 'dsh').split(/ +/),
      rule.includes('phone') ? 'p1' : 'p2',
    )
  await phone.switchOn({ phoneUrl: `${phone.url.replace('//', '//tandem:p2@')}/dsh` })
  const approval = await waitingAt(world(), escalated('echo zebra'))
  const asked = await waitingAt(world(), asking(question('q', 'Which port?')))
  const [push, typed] = [await phone.pushWith('echo zebra'), await phone.pushWith('Which port?')]
  for (const user of [undefined, 'tandem:p2']) await expect(phone.read('dsh', user)).rejects.toThrow('403')
  expect(JSON.stringify(push)).not.toMatch(/tandem:p2|Basic/)
  expect(typed.message).toContain('to the topic dsh-reply')
  await phone.tap(push, 'Allow once')
  await phone.type('dsh-reply', `${codeIn(typed)} 8080`)
  expect([await approval.result(), await asked.result()]).toEqual([
    expect.stringContaining('zebra'),
    expect.stringContaining('8080'),
  ])
  expect(await world().health('inbox')).toEqual({ state: 'on' })
})

test('Settings makes a topic, shows it as a QR code, and asks before each switch', async (context) => {
  const phone = await startPhone(context)
  const settings = async () => (await world().get<any>('/settings')).settings.inbox
  const card = (await (await openTab(context, world().dsh.url)).openSettings())('inbox')
  await card.getByLabel('Your own ntfy server').fill(phone.url)
  await card.getByRole('button', { name: 'Make a topic' }).click()
  const picture = await card.getByRole('img', { name: "The topic's QR code" }).screenshot()
  const { data, info } = await sharp(picture).ensureAlpha().raw().toBuffer({ resolveWithObject: true })
  const { phoneUrl } = await settings()
  expect(phoneUrl).toMatch(/\/dsh-[\da-f]{32}$/)
  expect(jsQR(new Uint8ClampedArray(data), info.width, info.height)?.data).toBe(phoneUrl)

  await card.getByRole('switch', { name: 'Approve from my phone' }).click()
  await card.getByText(/a program on this computer/).waitFor()
  expect(await card.innerText()).toContain(`It goes to ${new URL(phone.url).host}`)
  expect(await settings()).toMatchObject({ phoneApprovals: false })
  await card.getByRole('button', { name: 'Switch it on' }).click()
  await expect.poll(settings).toMatchObject({ phoneApprovals: true, phoneQuestions: false })

  await world().set({ inbox: { phoneApprovals: false, phoneUrl: '' } })
  await card.getByRole('button', { name: 'Make a topic' }).waitFor()
  await card.getByLabel('Your own ntfy server').fill(phone.url)
  await card.getByRole('switch', { name: 'Approve from my phone' }).click()
  await card.getByText(`It goes to ${new URL(phone.url).host}`).waitFor()
  expect((await settings()).phoneUrl).toContain(phone.url)

  await world().set({ inbox: { phoneUrl: '' } })
  await card.getByText('It goes to ntfy.sh').waitFor()
  await card.getByLabel('Your own ntfy server').fill(phone.url)
  await card.getByRole('button', { name: 'Switch it on' }).click()
  await card.getByText(`It goes to ${new URL(phone.url).host}`).waitFor()
  expect(await settings()).toMatchObject({ phoneApprovals: false })
})
