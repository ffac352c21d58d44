import axe from 'axe-core'
import { expect, test } from 'vitest'
import { openTab } from '../support/browser.ts'
import { asking, question, waitingAt } from '../support/inbox.ts'
import { boundSession, call, escalated, sharedWorld } from '../support/world.ts'

const world = sharedWorld()
const OURS = '[class^=tandem-]'

async function violationsOn(page) {
  const { violations, passes } = await page.evaluate(
    `${axe.source}; axe.run(${JSON.stringify(OURS)}, { rules: { region: { enabled: false } } })`,
  )
  expect(passes.length).toBeGreaterThan(5)
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, any }) => `${id}: ${html.slice(0, 120)} ${any[0]?.message ?? ''}`),
  )
}

/** The controls of ours below `root` that Tab does not reach, or reaches without a sign. */
async function missedByTab(page, root) {
  const controls = page
    .locator(
      `${root} :is(button, a[href], input, select, textarea):is(${OURS}, ${OURS} *):not(:disabled, [tabindex='-1'], [type=radio])`,
    )
    .filter({ visible: true })
  await page.evaluate(() =>
    addEventListener('keyup', () => {
      const { outlineStyle } = getComputedStyle(document.activeElement!)
      // A text box has its caret.
      if (outlineStyle !== 'none' || document.activeElement!.matches('.tandem-input'))
        document.activeElement!.setAttribute('data-reached', '')
    }),
  )
  await controls.first().focus()
  await page.keyboard.press('Shift+Tab')
  for (let left = (await controls.count()) + 40; left > 0; left--) await page.keyboard.press('Tab')
  return controls.evaluateAll((all) =>
    all.filter((each) => !each.hasAttribute('data-reached')).map((each) => each.outerHTML.slice(0, 120)),
  )
}

test.for([
  ['en-US', 'light'],
  ['zh-CN', 'dark'],
] as const)(
  'in %s and the %s theme, axe finds nothing and Tab reaches everything',
  async ([locale, colorScheme], context) => {
    const session = await boundSession(world(), { 'a.txt': 'old\n' })
    await world().set({ bridge: { enabled: true, session: session.id } })
    await session.prompt(
      'fix the bug',
      call('bash', { command: 'no-such-command', description: 'Try' }),
      call('read', { file_path: 'a.txt' }),
    )
    await world().request('/notes', 'POST', { session: session.id, text: 'Shorter, please.' })
    session.write({ 'a.txt': 'new\n' })
    const { page, panel, edits, openSettings } = await openTab(context, world().dsh.url, {
      session: session.id,
      locale,
      colorScheme,
      reducedMotion: 'reduce',
      isNewcomer: true,
      viewport: { width: 1200, height: 1100 },
    })
    await edits.getByText('a.txt').waitFor()
    const found = await violationsOn(page)

    for (const opener of [
      edits.getByRole('button'),
      page.locator('.tandem-notes .tandem-chip'),
      page.locator('.tandem-corner-whale'),
    ])
      await opener.first().press('Enter')
    for (const tab of await panel.locator('.tandem-tool[aria-pressed]').all()) {
      await tab.press('Enter')
      found.push(...(await violationsOn(page)))
    }
    found.push(...(await missedByTab(page, 'body')))

    await openSettings()
    await page.locator('.tandem-card').first().waitFor()
    const closed = page.locator('.tandem-settings .tandem-disclosure[aria-expanded=false]')
    while ((await closed.count()) > 0) await closed.first().press('Enter')
    found.push(...(await violationsOn(page)), ...(await missedByTab(page, '[role=dialog]')))

    await page.keyboard.press('Escape')
    for (const reply of [escalated('echo zebra'), asking(question('a', 'Which?', ['Red', 'Blue']))]) {
      const waiting = await waitingAt(world(), reply)
      context.onTestFinished(() => waiting.session.cancel())
    }
    await page.getByRole('button', { name: /^(?:Inbox|收件箱)$/ }).press('Enter')
    await page.locator('.tandem-inbox').getByText('Which?').waitFor()
    found.push(...(await violationsOn(page)), ...(await missedByTab(page, '.tandem-inbox')))
    expect([...new Set(found)]).toEqual([])
  },
)
