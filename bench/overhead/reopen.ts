// Opening a long stored session in a dsh that has just started.

import { setTimeout as sleep } from 'node:timers/promises'
import type { Browser } from 'playwright-core'
import sharp from 'sharp'
import { launchBrowser, newTab } from '../../rig/browser.ts'
import { readProc } from '../../rig/processes.ts'
import type { World } from '../../rig/world.ts'
import { progress, row } from '../results.ts'
import { inRounds, median, type Part } from './measure.ts'

const [RESULTS, RESULT_BYTES, PICTURES] = [300, 50_000, 12]
const ROUNDS = 7
const LAST_WORDS = 'Those are all the charts.'
/** What the page asks for after it has drawn the reply counts for the memory too. */
const AFTERWARDS_MS = 1500

async function storeLongSession(world: World): Promise<string> {
  const picture = await sharp({ create: { width: 640, height: 360, channels: 3, background: 'teal' } })
    .png()
    .toBuffer()
  const pictures = Array.from({ length: PICTURES }, (_name, index) => `charts/${index}.png`)
  const texts = Array.from({ length: RESULTS }, (_name, index) => `part-${index}.txt`)
  const textOf = (name: string): string =>
    `${`${name} `.repeat(200).slice(0, 990)}\n`.repeat(RESULT_BYTES / 1000 - 1)
  const session = await world.session({
    ...Object.fromEntries(pictures.map((name) => [name, picture])),
    ...Object.fromEntries(texts.map((name) => [name, textOf(name)])),
  })
  const end = Promise.withResolvers<void>()
  const text = `${pictures.map((name) => `- [A chart](${name})`).join('\n')}\n\n${LAST_WORDS}`
  const reads = { calls: texts.map((name) => ({ name: 'read', args: { file_path: name } })) }
  const turn = await session.start('Read all parts', reads, () => (end.resolve(), { text }))
  await end.promise
  await turn.ended()
  world.model.requests.length = 0
  return session.id
}

/** Until the reply shows and, with the bundle, all of its pictures. The memory is the kernel's high-water mark. */
async function reopenOnce(
  browser: Browser,
  world: World,
  session: string,
  pictures: number,
): Promise<{ ms: number; mb: number }> {
  await world.restart()
  let startedAt = 0
  const { page } = await newTab(browser, world.dsh.url, {
    session,
    prepare: () => (startedAt = performance.now()),
  })
  await page.getByText(LAST_WORDS).waitFor()
  await page.waitForFunction(
    (count) =>
      [...document.images].filter(
        ({ src, naturalWidth }) => src.includes('/tandem/media') && naturalWidth > 0,
      ).length >= count,
    pictures,
  )
  const ms = performance.now() - startedAt
  await sleep(AFTERWARDS_MS)
  const mb = Number(/VmHWM:\s+(\d+)/.exec(readProc(`/proc/${world.dsh.pid}/status`))?.[1]) / 1024
  await page.context().close()
  return { ms, mb }
}

export const reopen: Part = async (worlds) => {
  progress(`${ROUNDS} reopenings of a long session on each`)
  const sessions = {
    bare: await storeLongSession(worlds.bare),
    bundled: await storeLongSession(worlds.bundled),
  }
  const browser = await launchBrowser()
  try {
    const rounds = await inRounds(worlds, ROUNDS, (world, name) =>
      reopenOnce(browser, world, sessions[name], name === 'bundled' ? PICTURES : 0),
    )
    return [
      row(
        'reopenRatio',
        `Reopening ${RESULTS} results of 50 kB, with ${PICTURES} pictures (×)`,
        median(rounds.map(({ bare, bundled }) => bundled.ms / bare.ms)),
        '≤ 1.10',
        3,
      ),
      row(
        'reopenMb',
        'Peak memory for it (+MB)',
        median(rounds.map(({ bare, bundled }) => bundled.mb - bare.mb)),
        '≤ 50',
        1,
      ),
      row('bareReopenMs', 'That reopening on the bare host (ms)', median(rounds.map(({ bare }) => bare.ms))),
    ]
  } finally {
    await browser.close()
  }
}
