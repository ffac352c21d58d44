import { expect, test } from 'vitest'
import { openTab } from '../support/browser.ts'
import { call, gate, sharedWorld, shell } from '../support/world.ts'

const world = sharedWorld({ env: { DSH_PERMISSION_MODE: 'danger-full-access' } })

/** A real shell call that runs until the test creates the file `go`. */
const WAIT_SCRIPT = {
  'wait.mjs': `import fs from 'node:fs'; setInterval(() => fs.existsSync('go') && process.exit(), 20)`,
}
const WAIT_CALL = shell('node wait.mjs')

test('the panel follows a turn live, without polling, and is right after a reload', async (context) => {
  const session = await world().session(WAIT_SCRIPT)
  const tab = await openTab(context, world().dsh.url, { session: session.id, isExpanded: true })
  await expect.poll(() => tab.panel.innerText()).toContain('Ready')

  world().replies.push(call('read', { file_path: 'wait.mjs' }), WAIT_CALL)
  await tab.send('go')
  await expect.poll(() => tab.panel.innerText()).toMatch(/^Running[^]*Doing\s+Running wait\.mjs/)
  const { percent } = await session.lens()
  expect(percent).toBeGreaterThan(0)

  await tab.page.reload()
  await expect.poll(() => tab.panel.innerText()).toMatch(/^Running[^]*Doing\s+Running wait\.mjs/)
  const shown = await tab.panel.getByRole('progressbar').getAttribute('aria-valuenow')
  expect(Number(shown)).toBeGreaterThanOrEqual(percent)
  const [panel, composer] = [await tab.panel.boundingBox(), await tab.composer.boundingBox()]
  expect(panel!.y + panel!.height).toBeLessThanOrEqual(composer!.y)

  // A page that polled would do so with each second of the panel's clock.
  const clock = async () => /\b\d+s\b/.exec(await tab.panel.innerText())?.[0]
  async function tick() {
    const before = await clock()
    await expect.poll(clock).not.toBe(before)
  }
  const asked: string[] = []
  await tick().then(tick)
  tab.page.on('request', (request) => request.url().includes('tandem/lens') && asked.push(request.url()))
  await tick().then(tick).then(tick)
  expect(asked).toEqual([])
  session.write({ go: '' })
  await expect.poll(() => tab.panel.innerText()).toMatch(/Done[^]*100%/)
  expect(tab.errors).toEqual([])
})

test('where no socket opens, the panel polls', async (context) => {
  const session = await world().session()
  const tab = await openTab(context, world().dsh.url, {
    session: session.id,
    locale: 'zh-CN',
    prepare: (page) =>
      page.addInitScript(() => {
        const policy = { httpEquiv: 'Content-Security-Policy', content: "worker-src 'none'" }
        addEventListener('DOMContentLoaded', () =>
          document.head.append(Object.assign(document.createElement('meta'), policy)),
        )
      }),
  })
  await expect.poll(() => tab.panel.innerText()).toContain('就绪')
  expect(tab.page.workers()).toEqual([])
  await session.prompt('go')
  await expect.poll(() => tab.panel.innerText()).toContain('已完成')
})

test('a stop and a failure never reach 100%', async () => {
  const session = await world().session()
  const held = gate()
  await session.start('go', held.script)
  await held.reached
  expect(await session.lens()).toMatchObject({ state: 'working', activity: 'thinking' })
  await session.cancel()
  await expect.poll(() => session.lens()).toMatchObject({ state: 'stopped', percent: 0 })
  for (const enabled of [false, true]) await world().set({ lens: { enabled } })
  expect(await session.lens()).toMatchObject({ state: 'stopped' })

  await session.prompt('again', { status: 400 })
  expect(await session.lens()).toMatchObject({
    state: 'failed',
    percent: 0,
    doing: expect.stringContaining('400'),
  })
})

test('a question shows as waiting', async () => {
  const session = await world().session()
  await session.start('go', call('ask_user_question', { questions: [{ id: 'q', question: 'Which?' }] }))
  await expect.poll(() => session.lens()).toMatchObject({ state: 'waiting' })
  await session.cancel()
})

test('switched on in the middle of a turn, it catches up from the log', async () => {
  await world().set({ lens: { enabled: false } })
  const session = await world().session({ 'a.txt': 'a' })
  const held = gate()
  const turn = await session.start('go', call('read', { file_path: 'a.txt' }), held.script)
  await held.reached
  await world().set({ lens: { enabled: true } })
  expect(await session.lens()).toMatchObject({ state: 'working', done: expect.stringContaining('a.txt') })
  held.open()
  await turn.ended()
})

test('the panel says when dsh is gone, and is rebuilt from the log when it is back', async (context) => {
  const session = await world().session()
  await session.prompt('go', call('glob', { pattern: '*' }))
  const before = await session.lens()
  const tab = await openTab(context, world().dsh.url, { session: session.id })
  await expect.poll(() => tab.panel.innerText()).toContain('Done')
  await world().restart('SIGTERM', () =>
    expect.poll(() => tab.panel.innerText()).toContain('Connection lost'),
  )
  expect(await session.lens()).toEqual({ ...before, staleInMs: expect.any(Number) })
  await expect.poll(() => tab.panel.innerText()).toContain('Done')

  await world().set({ lens: { keepDoneMs: 0 } })
  await expect.poll(() => tab.panel.innerText()).toContain('Ready')
})
