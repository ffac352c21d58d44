import { describe, expect, test } from 'vitest'
import { startEndpoint } from '../support/alerts.ts'
import { openTab } from '../support/browser.ts'
import { isOldHost } from '../support/hosts.ts'
import { askPet, bridged, typedIn, withRealPet } from '../support/pet.ts'
import { call, gate, sharedWorld, shell, withPlugin } from '../support/world.ts'

// Newer hosts refuse to install this version, the only one that the tests can get.
describe.runIf(isOldHost())('with dsh-pet 0.2.11', () => {
  const world = sharedWorld({ prepare: withRealPet })
  const chat = (text) => askPet(world(), '/chat?pet=main', { text })
  const spoken = async () => (await askPet(world(), '/broadcast?pet=main')).text
  const status = async () => (await askPet(world(), '/work-status')).state

  test("what is typed in the pet's box reaches the session, and the pet says the reply without lighting up", async (context) => {
    const [session, held] = [await bridged(world()), gate(call('read', { file_path: 'a.txt' }))]
    world().replies.push(held.script, { text: 'It says **apples**. Nothing more.' })
    const { page } = await openTab(context, world().dsh.url)
    await page.locator('.dsh-pet-hit').click({ button: 'right', force: true })
    await page.getByText('对话', { exact: true }).click()
    await page.locator('.dsh-pet-chat-input').fill('what is in a.txt?')
    await page.keyboard.press('Enter')
    await held.reached
    expect(await status()).toBeNull()
    held.open()
    const bubble = page.locator('.dsh-pet-bubble')
    await bubble.getByText('It says apples.', { exact: true }).waitFor()
    await bubble.getByText('Nothing more.', { exact: true }).waitFor()
    expect(await typedIn(session)).toEqual(['what is in a.txt?'])
    expect([await status(), (await askPet(world(), '/notify')).frames]).toEqual([null, []])
    expect(await page.getByRole('complementary', { name: 'Whale' }).count()).toBe(0)
    expect(
      world().model.sideRequests.filter(({ messages }) => /碎碎念/.test(JSON.stringify(messages))),
    ).toEqual([])

    await session.prompt('typed')
    expect(await status()).toBe('success')
  })

  test('a turn that needs an approval does light the pet', async () => {
    const session = await bridged(world())
    world().replies.push(
      shell('echo hi', { sandbox_permissions: 'danger-full-access', justification: 'Test' }),
    )
    await world().request('/bridge/chat', 'POST', { text: 'go', wait: false })
    await expect.poll(status).toBe('waiting')
    await session.cancel()
  })

  test('a slow answer gets a holding line first, and is spoken when it comes', async () => {
    const held = gate({ text: 'Here at last.' })
    await bridged(world())
    world().replies.push(held.script)
    expect((await chat('slow')).reply).toContain("I'm on it")
    held.open()
    await expect.poll(spoken).toBe('Here at last.')
  })

  test('another website cannot prompt the session through the pet', async (context) => {
    const session = await bridged(world())
    const { page } = await openTab(context, world().dsh.url)
    const { url } = await startEndpoint()
    const requests = world().model.sideRequests.length
    for (const site of [url, url.replace('127.0.0.1', 'localhost')]) {
      await page.goto(site)
      for (const path of ['chat', '%63hat', 'x/../chat'])
        await page.evaluate(
          (target) =>
            fetch(target, { method: 'POST', mode: 'no-cors', body: '{"text":"from outside"}' }).catch(String),
          `${world().dsh.url}/dsh-pet-7340/${path}?pet=main`,
        )
    }
    const refused = await fetch(`${world().dsh.url}/dsh-pet-7340/%63hat`, {
      method: 'POST',
      headers: { origin: url },
      body: '{"text":"from outside"}',
    })
    expect(refused.status).toBe(403)
    expect(world().model.sideRequests).toHaveLength(requests)
    await chat('from me')
    expect(await typedIn(session)).toEqual(['from me'])

    // The same page does reach the stock pet, so it is the gate that stopped it.
    await world().set({ bridge: { enabled: false } })
    await page.evaluate(
      (target) =>
        fetch(target, { method: 'POST', mode: 'no-cors', body: '{"text":"to the stock pet"}' }).catch(String),
      `${world().dsh.url}/dsh-pet-7340/chat?pet=main`,
    )
    await expect.poll(() => JSON.stringify(world().model.sideRequests.at(-1))).toContain('to the stock pet')
  })

  test('its murmurs stay its own, and with the bridge off so does its chat', async () => {
    const session = await bridged(world(), { keepOnScreen: 'on' })
    expect((await world().health('bridge'))?.reason).toContain('needs dsh-pet 0.3.8')
    expect((await askPet(world(), '/whisper/trigger?pet=main')).text).toBe('Scripted session')
    await world().set({ bridge: { enabled: false } })
    expect((await chat('hello')).reply).toBe('Scripted session')
    expect(await typedIn(session)).toEqual([])
  })
})

describe('with a stand-in for dsh-pet 0.3', () => {
  const world = sharedWorld({ prepare: withPlugin('newer-pet') })
  const log: object[] = []
  const heard = async () => (log.push(...(await askPet(world(), '/log')).log), log)

  test('chat goes to the session without its instructions, and later sentences are broadcast with their time', async () => {
    const session = await bridged(world())
    world().replies.push({ text: '好。今天的天气真不错，适合出去走一走看看风景。' })
    await askPet(world(), '/chat?pet=main&surface=web', { text: '你好' })
    expect((await askPet(world(), '/whisper', { instruction: 'Скажи что-нибудь' })).text).toBe(
      'Scripted session',
    )
    await expect
      .poll(heard)
      .toEqual([
        { say: '好。' },
        { text: '今天的天气真不错，适合出去走一走看看风景。', duration: 13_927, pet: 'main', surface: 'any' },
      ])
    expect(await typedIn(session)).toEqual(['你好'])
  })

  test('keep-on-screen is pushed only once it is set, with all of the pets', async () => {
    log.length = 0
    await bridged(world())
    expect(await heard()).toEqual([])
    await world().set({ bridge: { keepOnScreen: 'on' } })
    await world().set({ bridge: { waitSec: 80 } })
    expect(await heard()).toMatchObject([
      { config: { confineToScreen: true, pets: [{ id: 'hidden' }, { id: 'main' }] } },
    ])
    expect(await world().health('bridge')).toEqual({ state: 'on' })
  })

  test('0.3.7 is sent only what it knows', async () => {
    log.length = 0
    await askPet(world(), '/version', {}, 'PUT')
    await world().request('/bridge/chat', 'POST', { text: 'hello' })
    await expect.poll(heard).toEqual([{ text: 'Done.', pet: 'main' }])
  })
})
