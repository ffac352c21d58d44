import { basename } from 'node:path'
import { expect, test } from 'vitest'
import { tabOf } from '../../rig/browser.ts'
import { writeFiles } from '../../rig/files.ts'
import { besideTab, openTab } from '../support/browser.ts'
import { isOldHost } from '../support/hosts.ts'
import { delegate, ownWorld, sharedWorld } from '../support/world.ts'

const world = sharedWorld()
const linkTo = (id, host = world()) => `${host.dsh.url}/?session=${id}`
const sessionOf = (page) => new URL(page.url()).searchParams.get('session')

async function named(title) {
  const session = await world().session()
  await session.prompt('go', { text: `Reply of ${title}` })
  await world().dsh.call('session.rename', { sessionId: session.id, title })
  return session
}

async function openedBy(page, click) {
  const [opened] = await Promise.all([page.context().waitForEvent('page'), click()])
  return opened
}

test('each tab keeps its own session across switching and reloads', async (context) => {
  const [one, two, three] = [await named('One'), await named('Two'), await named('Three')]
  const first = await openTab(context, linkTo(one.id))
  await first.page.getByText('Reply of One').waitFor()
  const second = await besideTab(first, linkTo(two.id))
  await second.page.getByText('Reply of Two').waitFor()
  await first.page.reload()
  await first.page.getByText('Reply of One').waitFor()

  await second.page.getByText(three.workspace.split(/[/\\]/).at(-1)!, { exact: true }).click()
  await second.page.getByText('Three', { exact: true }).click()
  await expect.poll(() => sessionOf(second.page)).toBe(three.id)
  for (const [{ page }, reply] of [
    [first, 'Reply of One'],
    [second, 'Reply of Three'],
  ] as const) {
    await page.reload()
    await page.getByText(reply).waitFor()
  }

  await second.page.getByRole('button', { name: 'New session', exact: true }).last().click()
  await expect.poll(() => sessionOf(second.page)).not.toBe(three.id)
  await second.page.getByText('Reply of Three').waitFor({ state: 'hidden' })
  expect(first.errors).toEqual([])
})

test('an unknown id says so, as text, and no other session stands in', async (context) => {
  const known = await named('Known')
  const { page } = await openTab(context, linkTo('<b>gone'), { session: known.id })
  expect(await page.getByRole('alert').innerText()).toContain('There is no session “<b>gone”')
  await page.getByText('Reply of Known').waitFor({ state: 'hidden' })
  await page.getByRole('button', { name: 'Dismiss' }).click()
  expect(await page.getByRole('alert').count()).toBe(0)
})

test("the header's button copies the link and opens it", async (context) => {
  const session = await named('Shared')
  const { page } = await openTab(context, `${world().dsh.url}/?other=1`, {
    session: session.id,
    permissions: ['clipboard-read', 'clipboard-write'],
  })
  const opened = await openedBy(page, () =>
    page.getByRole('button', { name: /Copy this session's link/ }).click(),
  )
  await opened.getByText('Reply of Shared').waitFor()
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(linkTo(session.id))
})

test("the sidebar's button starts a session of its own in each new tab, and fits the collapsed sidebar", async (context) => {
  const session = await named('Base')
  const { page } = await openTab(context, linkTo(session.id), { viewport: { width: 500, height: 800 } })
  const button = page.getByRole('button', { name: 'Session in a new tab' })
  const [own, settings] = [
    await button.boundingBox(),
    await (
      isOldHost()
        ? page
            .getByRole('button')
            .filter({ hasNotText: /./ })
            .and(page.locator('[aria-haspopup=dialog]'))
            .first()
        : page.getByRole('button', { name: 'Account menu' })
    ).boundingBox(),
  ]
  expect(own).toMatchObject({ x: settings?.x, width: settings?.width })

  const choose = (name) =>
    openedBy(page, () => button.click().then(() => page.getByRole('menuitem', { name }).press('Enter')))
  const [left, right] = [await choose(session.workspace), await choose(session.workspace)]
  await expect.poll(() => new Set([page, left, right].map(sessionOf).filter(Boolean)).size).toBe(3)
  await (await tabOf(left)).send('Where am I?')
  await expect.poll(() => JSON.stringify(world().model.requests.at(-1))).toContain('Where am I?')
  expect(
    world()
      .model.requests.at(-1)
      ?.messages.map(({ content }) => content)
      .join(),
  ).toContain(session.workspace)

  const blank = await choose('Blank tab')
  await blank.setViewportSize({ width: 1200, height: 800 })
  for (const reloads of [false, true]) {
    if (reloads) await blank.reload()
    await blank.getByRole('textbox', { name: 'Choose workspace' }).waitFor()
    // dsh picks a session by itself once it has its lists, which is before it hears of this one.
    const later = await world().session()
    await blank.getByText(basename(later.workspace), { exact: true }).first().waitFor()
    expect(await blank.getByRole('textbox', { name: 'Choose workspace' }).count()).toBe(1)
    expect(sessionOf(blank)).toBe('')
  }

  await button.click()
  await page.keyboard.press('Escape')
  expect(await page.getByRole('menu').count()).toBe(0)
  expect(await button.evaluate((it) => it === document.activeElement)).toBe(true)
})

test('an archived session and an unknown workspace say so', async (context) => {
  const session = await named('Old')
  await world().dsh.call('workspace.archiveSession', { sessionId: session.id })
  const { page } = await openTab(context, linkTo(session.id))
  expect(await page.getByRole('alert').innerText()).toBe('That session has been archived.')
  await page.goto(`${world().dsh.url}/?workspace=gone`)
  await page.getByRole('alert').getByText('There is no such workspace.').waitFor()
})

test("a subagent's link opens it as a subagent, whatever the browser showed last", async (context) => {
  const [parent, other] = [await world().session(), await named('Other')]
  await parent.prompt('go', delegate(world(), { prompt: 'Help' }, { text: 'Reply of the subagent' }))
  const { items } = await world().dsh.call<{ items: any[] }>('session.list', {})
  const { sessionId } = items.find(({ parentSessionId }) => parentSessionId === parent.id)
  const { page } = await openTab(context, linkTo(other.id))
  await page.getByText('Reply of Other').waitFor()
  await page.goto(linkTo(sessionId))
  await page.getByText('Reply of the subagent', { exact: true }).waitFor()
  await page.getByText(isOldHost() ? 'One-shot subagent record' : 'Your parent agent id').waitFor()
  expect(sessionOf(page)).toBe(sessionId)
  expect(await page.getByRole('button', { name: 'Share my edits' }).count()).toBe(0)
  expect((await world().request('/trail/bind', 'POST', { session: sessionId })).body.error).toMatch(
    /^A subagent/,
  )
})

test.for([true, false])(
  'pages that were left use up no connections (unload events: %s)',
  async (hasUnload, context) => {
    const session = await named('Visited')
    const withoutUnload = () => {
      const listen = addEventListener
      window.addEventListener = (type, ...rest) => type === 'unload' || listen(type, ...rest)
    }
    const { page } = await openTab(context, world().dsh.url, {
      session: session.id,
      withPageCache: true,
      prepare: (it) => hasUnload || it.addInitScript(withoutUnload),
    })
    for (let visit = 0; visit < 8; visit++) {
      await expect.poll(() => sessionOf(page)).toBe(session.id)
      await page.goto(world().dsh.url)
      await expect.poll(() => page.getByText('Reply of Visited').count()).toBe(1)
    }
  },
)

const HMR_OFF = { 'profiles/web/cordis.patch.yml': '- { id: client-hmr, disabled: true }\n' }

test.for([
  { tabs: 5, bundle: 'none', files: {} },
  { tabs: 5, bundle: 'packed', files: {} },
  { tabs: 8, bundle: 'packed', files: HMR_OFF },
] as const)(
  '$tabs tabs load and the last one sends, with the bundle: $bundle',
  { timeout: 240_000 },
  async ({ tabs, bundle, files }, context) => {
    const own = await ownWorld({ bundle, prepare: (home) => writeFiles(home, files) })
    const session = await own.session()
    await session.prompt('go')
    let tab = await openTab(context, linkTo(session.id, own), { session: session.id })
    for (let count = 1; count < tabs; count++) tab = await besideTab(tab, linkTo(session.id, own))
    own.replies.push({ text: 'Heard from the last tab' })
    await tab.page.getByText('Done.', { exact: true }).waitFor()
    await tab.send('Hello')
    await expect.poll(() => tab.page.getByText('Heard from the last tab').count()).toBe(1)
  },
)
