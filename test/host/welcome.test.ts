import { expect, test } from 'vitest'
import { besideTab, openTab } from '../support/browser.ts'
import { ownWorld, sharedWorld } from '../support/world.ts'

const world = sharedWorld()

test('a new install shows one hint, which a key dismisses in every tab and for good', async (context) => {
  const session = await world().session()
  const first = await openTab(context, world().dsh.url, { session: session.id, isNewcomer: true })
  const second = await besideTab(first, world().dsh.url)
  const [hint, other] = [first, second].map(({ page }) =>
    page.getByRole('region', { name: 'Welcome to Tandem' }),
  )
  await other.waitFor()
  await expect.poll(() => hint.innerText()).toContain(await first.edits.getByRole('button').innerText())
  await hint.getByRole('button', { name: 'Dismiss' }).press('Enter')
  await other.waitFor({ state: 'detached' })
  expect(await first.composer.evaluate((box) => box === document.activeElement)).toBe(true)
  await world().restart()
  expect(await world().get('/welcome')).toMatchObject({ due: false })
})

test('the hint points at no button that is missing, and goes once it is followed', async (context) => {
  const own = await ownWorld()
  await own.set({ trail: { enabled: false } })
  const { page, edits } = await openTab(context, own.dsh.url, {
    session: (await own.session()).id,
    isNewcomer: true,
  })
  const hint = page.getByRole('region', { name: 'Welcome to Tandem' })
  expect(await hint.innerText()).not.toContain('Share')
  await own.set({ trail: { enabled: true } })
  await edits.getByRole('button', { name: 'Share my edits' }).click()
  await hint.waitFor({ state: 'detached' })
  await expect.poll(() => own.get('/welcome')).toMatchObject({ due: false })
})

test('the settings page lists its features, and each link leads to its card', async (context) => {
  const { page, openSettings } = await openTab(context, world().dsh.url)
  const card = (await openSettings())('screen')
  await page.getByRole('link', { name: 'Watch my screen' }).press('Enter')
  expect(await card.evaluate((section) => section === document.activeElement)).toBe(true)
  expect((await card.boundingBox())!.y).toBeLessThan(page.viewportSize()!.height)
  expect(page.url()).not.toContain('#')
})
