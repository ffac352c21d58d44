import { chromium, type Browser, type BrowserContextOptions, type Locator, type Page } from 'playwright-core'
import { isOldHost } from './hosts.ts'
import { findProgram, locateProgram } from './programs.ts'
import { signedFetch, signInCookies } from './sign-in.ts'

export const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
]

const OPEN_BOX = '[data-composer-card] :is(textarea, [contenteditable=true])'

export interface TabOptions extends BrowserContextOptions {
  session?: string
  /** Leaves the hint for a new install in place. */
  isNewcomer?: boolean
  /** Starts with the panel's rows showing, as if the person had chosen that. */
  isExpanded?: boolean
  /** Runs before the page loads. */
  prepare?: (page: Page) => unknown
}

/** dsh's page in a real Chromium. */
export interface Tab {
  page: Page
  /** The page's uncaught errors. */
  errors: string[]
  /** dsh's message box. */
  composer: Locator
  panel: Locator
  edits: Locator
  send: (text: string) => Promise<void>
  /** Opens our settings page, and returns the function that finds a feature's card by the feature's name. */
  openSettings: () => Promise<(name: string) => Locator>
}

/**
 * Playwright switches the back/forward cache off, unless `withPageCache` is set. Chromium's headless shell has no
 * such cache, but opens dsh's page with 40% less work.
 */
export const launchBrowser = (withPageCache = false): Promise<Browser> =>
  chromium.launch({
    executablePath: (!withPageCache && locateProgram('headless')) || findProgram('chromium'),
    args: QUIET,
    ignoreDefaultArgs: withPageCache ? ['--disable-back-forward-cache'] : [],
  })

export async function newTab(
  browser: Browser,
  url: string,
  { session, isNewcomer, isExpanded, prepare, ...options }: TabOptions = {},
): Promise<Tab> {
  const page = await (
    await browser.newContext({ locale: 'en-US', viewport: { width: 1200, height: 850 }, ...options })
  ).newPage()
  const errors: string[] = []
  page.on('pageerror', (error) => errors.push(error.message))
  if (session)
    await page.addInitScript(
      (id) => localStorage.setItem('dsh.sessions.current', JSON.stringify({ sessionId: id })),
      session,
    )
  if (isExpanded) await page.addInitScript(() => void (localStorage['tandem.lens'] ??= '{"collapsed":false}'))
  await page.context().addCookies(signInCookies(url))
  if (!isNewcomer)
    await signedFetch(new URL('tandem/welcome', url), {
      method: 'DELETE',
      headers: { 'content-type': 'application/json' },
    })
  await prepare?.(page)
  await page.goto(url)
  const tab = await tabOf(page, errors)
  // Newer hosts draw the box before they have opened the session. An address can name another, or none.
  if (session && !new URL(url).search) await page.locator(OPEN_BOX).waitFor({ state: 'attached' })
  return tab
}

/** For a page that is already on its way to dsh. */
export async function tabOf(page: Page, errors: string[] = []): Promise<Tab> {
  const composer = page.locator('[data-composer-card] :is(textarea, [contenteditable])').first()
  // A question that waits for an answer hides it.
  await composer.waitFor({ state: 'attached' })

  return {
    page,
    errors,
    composer,
    panel: page.getByRole('region', { name: /^(?:Agent progress|智能体进度)$/ }),
    edits: page.getByRole('region', { name: /^(?:Your edits|你的改动)$/ }),
    async send(text) {
      await page.locator(OPEN_BOX).fill(text)
      await composer.press('Enter')
    },
    async openSettings() {
      async function open(timeout?: number): Promise<void> {
        if (!isOldHost()) await page.getByRole('button', { name: /^(?:Account menu|账号菜单)$/ }).click()
        await page.getByRole(isOldHost() ? 'button' : 'menuitem', { name: /^(?:Settings|设置)/ }).click()
        await page.getByRole('dialog').getByRole('button', { name: 'Tandem', exact: true }).click({ timeout })
      }
      // A page that is still opening its first session can lose the click, or close the dialog again.
      await open(15_000).catch(async (error: unknown) =>
        (await page.getByRole('dialog').isVisible()) ? Promise.reject(error) : open(),
      )
      return (name) => page.locator(`#tandem-card-${name}`)
    },
  }
}

/** Opens a card's folded options, and returns the card. */
export async function unfolded(card: Locator): Promise<Locator> {
  await card.getByRole('button', { name: /^(?:More options|Options|更多选项|选项)$/ }).click()
  return card
}
