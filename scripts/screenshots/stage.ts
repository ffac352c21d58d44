import { join } from 'node:path'
import type { Browser, Locator, Page } from 'playwright-core'
import sharp from 'sharp'
import { newTab, type Tab, type TabOptions } from '../../rig/browser.ts'
import type { Desk } from '../../rig/desk.ts'
import type { Files } from '../../rig/files.ts'
import type { Provider } from '../../rig/provider.ts'
import type { Session } from '../../rig/session.ts'
import type { World } from '../../rig/world.ts'

const IMAGES = join(import.meta.dirname, '../../docs/images')
const MARGIN = 6

/** Longer than any transition in the page, so that a bar stands where its label says. */
const SETTLE_MS = 1200

export interface Stage {
  world: World
  desk: Desk
  /** A provider whose model takes images. */
  vision: Provider
  say: (english: string, chinese: string) => string
  session: (title: string, files?: Files) => Promise<Session>
  open: (session: Session, options?: TabOptions) => Promise<Tab>
  /** Saves the part of the page that holds all of `parts`, or else the whole page. */
  save: (name: string, page: Page, ...parts: Locator[]) => Promise<void>
}

export type Scene = (stage: Stage) => Promise<void>

type Box = Record<'x' | 'y' | 'width' | 'height', number>

/** A part that only groups its children has no box of its own. */
async function boxesOf(part: Locator): Promise<Box[]> {
  const own = await part.boundingBox()
  if (own?.width && own.height) return [own]
  return (await Promise.all((await part.locator('> *').all()).map(boxesOf))).flat()
}

async function around(parts: Locator[]): Promise<Box> {
  const boxes = (await Promise.all(parts.map(boxesOf))).flat()
  const x = Math.min(...boxes.map((box) => box.x)) - MARGIN
  const y = Math.min(...boxes.map((box) => box.y)) - MARGIN
  return {
    x,
    y,
    width: Math.max(...boxes.map((box) => box.x + box.width)) + MARGIN - x,
    height: Math.max(...boxes.map((box) => box.y + box.height)) + MARGIN - y,
  }
}

export function createStage(
  browser: Browser,
  isChinese: boolean,
  { world, desk, vision }: Pick<Stage, 'world' | 'desk' | 'vision'>,
): Stage {
  return {
    world,
    desk,
    vision,
    say: (english, chinese) => (isChinese ? chinese : english),
    async session(title, files) {
      const session = await world.session(files, { workspace: join(world.dir, 'cafe') })
      await world.dsh.call('session.rename', { sessionId: session.id, title })
      return session
    },
    open: ({ id }, options) =>
      newTab(browser, world.dsh.url, {
        session: id,
        locale: isChinese ? 'zh-CN' : 'en-US',
        viewport: { width: 1100, height: 700 },
        deviceScaleFactor: 1.5,
        ...options,
      }),
    async save(name, page, ...parts) {
      await page.waitForTimeout(SETTLE_MS)
      const picture = await page.screenshot(parts.length > 0 ? { clip: await around(parts) } : {})
      await sharp(picture)
        .png({ palette: true })
        .toFile(join(IMAGES, `${name}${isChinese ? '-zh' : ''}.png`))
    },
  }
}
