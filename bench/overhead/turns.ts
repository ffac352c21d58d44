// A long turn against a model that answers at once.

import type { Browser } from 'playwright-core'
import { launchBrowser, newTab } from '../../rig/browser.ts'
import { writeFiles } from '../../rig/files.ts'
import type { Script } from '../../rig/model.ts'
import type { Session } from '../../rig/session.ts'
import { call, createWorld, type World } from '../../rig/world.ts'
import { mean, progress, row } from '../results.ts'
import { inRounds, median, usageOf, type Part, type Worlds } from './measure.ts'

const CALLS = 200
const [TURNS, WATCHED_TURNS] = [9, 7]
const FILES = Array.from({ length: CALLS }, (_name, index) => `file-${index}.txt`)

const newSession = (world: World): Promise<Session> =>
  world.session(Object.fromEntries(FILES.map((name) => [name, `${name}\n`])))

async function timeOfTurn(world: World, session: Session): Promise<number> {
  const end = Promise.withResolvers<number>()
  const last: Script = () => (end.resolve(performance.now()), { text: 'Done.' })
  const startedAt = performance.now()
  const turn = await session.start('go', ...FILES.map((name) => call('read', { file_path: name })), last)
  const ms = (await end.promise) - startedAt
  await turn.ended()
  world.model.requests.length = 0
  return ms
}

/** A dsh with a plugin that has the bundle's tool schemas and nothing else. */
async function startWithToolsOnly({ bare, bundled }: Worlds): Promise<World> {
  const toolsOf = async (world: World) =>
    ((await (await world.session()).prompt('go')).requests[0]?.tools ?? []).map((tool) => tool.function)
  const builtIn = (await toolsOf(bare)).map(({ name }) => name)
  const tools = (await toolsOf(bundled)).filter(({ name }) => !builtIn.includes(name))
  const plugin = { id: 'two-tools', name: new URL('two-tools.ts', import.meta.url).href, config: { tools } }
  const world = await createWorld({
    prepare: (home) =>
      writeFiles(home, { 'profiles/web/cordis.patch.yml': JSON.stringify([{ insert: [plugin] }]) }),
  })
  if ((await toolsOf(world)).length === builtIn.length + tools.length) return world
  await world.close()
  throw new Error('dsh has not loaded the plugin with two tools.')
}

export const turn: Part = async (worlds) => {
  const toolsOnly = await startWithToolsOnly(worlds)
  try {
    progress(`${TURNS} turns of each, after one to warm up`)
    for (const world of [worlds.bare, worlds.bundled]) await world.restart()
    const [, ...turns] = await inRounds({ ...worlds, toolsOnly }, TURNS + 1, async (world) =>
      timeOfTurn(world, await newSession(world)),
    )
    const ratioOf = (name: 'bundled' | 'toolsOnly'): number =>
      median(turns.map((round) => round[name] / round.bare))
    return [
      row('turnRatio', `A turn of ${CALLS} tool calls (×)`, ratioOf('bundled'), '≤ 1.05', 3),
      row(
        'toolsOnlyTurnRatio',
        'The same with a plugin of two tools and nothing else (×)',
        ratioOf('toolsOnly'),
        undefined,
        3,
      ),
      row('bareTurnMs', 'That turn on the bare host (ms)', median(turns.map(({ bare }) => bare))),
    ]
  } finally {
    await toolsOnly.close()
  }
}

/** The memory is the mean over the turn, since dsh's own swings by more than we add. */
async function watchedTurn(
  browser: Browser,
  world: World,
  isBound: boolean,
): Promise<{ ms: number; mb: number }> {
  const session = await newSession(world)
  if (isBound) await session.command('/trail bind')
  await session.prompt('hello')
  const tab = await newTab(browser, world.dsh.url, { session: session.id })
  if (isBound) await tab.panel.waitFor()
  const samples: number[] = []
  const sampling = setInterval(() => samples.push(usageOf(world.dsh.pid).mb), 500)
  try {
    return { ms: await timeOfTurn(world, session), mb: mean(samples) }
  } finally {
    clearInterval(sampling)
    await tab.page.context().close()
  }
}

export const page: Part = async (worlds) => {
  const browser = await launchBrowser()
  try {
    progress(`${WATCHED_TURNS} turns of each with a page open, after one to warm up`)
    for (const world of [worlds.bare, worlds.bundled]) await world.restart()
    const [, ...turns] = await inRounds(worlds, WATCHED_TURNS + 1, (world, name) =>
      watchedTurn(browser, world, name === 'bundled'),
    )
    return [
      row(
        'boundTurnRatio',
        'That turn, bound and with a page open (×)',
        median(turns.map(({ bare, bundled }) => bundled.ms / bare.ms)),
        '≤ 1.10',
        3,
      ),
      row(
        'boundTurnMb',
        'Resident memory during it (+MB)',
        median(turns.map(({ bare, bundled }) => bundled.mb - bare.mb)),
        '≤ 40',
        1,
      ),
      row(
        'bareWatchedTurnMs',
        'The bare host with a page open (ms)',
        median(turns.map(({ bare }) => bare.ms)),
      ),
    ]
  } finally {
    await browser.close()
  }
}
