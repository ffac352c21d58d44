import { setTimeout as sleep } from 'node:timers/promises'
import { launchBrowser, newTab } from '../rig/browser.ts'
import { installDsh } from '../rig/hosts.ts'
import { installBundle } from '../rig/install.ts'
import { call, createWorld } from '../rig/world.ts'
import { fold } from '../src/features/lens/fold.ts'
import type { Turn } from '../src/features/lens/turn.ts'
import type { AgentEvent } from '../src/host/index.ts'
import { actionOf, fingerprintOf } from '../src/host/versions/actions.ts'
import { percentile, progress, row, type Benchmark } from './results.ts'

const CALLS = 100
/** A model takes at least this long between two calls. */
const REPLY_MS = 300
const EVENTS = 10_000
const BLOCK = 1000
const REPEATS = 31

function stepEvents(index: number): AgentEvent[] {
  const tools = [
    ['read', { file_path: `src/file-${index}.ts` }],
    ['edit', { file_path: `${index % 8 < 4 ? 'web' : 'server'}/file-${index}.ts`, new_string: 'x' }],
    ['bash', { command: `cd app && npm test -- case-${index} | tail` }],
    ['grep', { pattern: `word${index}` }],
  ] as const
  const [name, args] = tools[index % tools.length] ?? tools[0]
  const [at, callId, text] = [index * 1000, `call-${index}`, `Part ${index} is next. I will check it.`]
  return [
    { at, turn: 1, seq: 0, type: 'output', channel: 'reasoning', text },
    { at, turn: 1, seq: 0, type: 'reply', messageId: callId, text: '', reasoning: text },
    {
      at,
      turn: 1,
      seq: 0,
      type: 'tool-called',
      callId,
      action: actionOf(name, args),
      fingerprint: fingerprintOf(name, args),
    },
    { at, turn: 1, seq: 0, type: 'tool-finished', callId, failed: index % 7 === 0, text: 'ok' },
  ]
}

/** Microseconds per event in each block of one long turn, as the median of several replays. */
function foldCosts(): number[] {
  const events = Array.from({ length: EVENTS / 4 }, (_step, index) => stepEvents(index)).flat()
  const opening: AgentEvent[] = [
    { at: 0, turn: 1, seq: 0, type: 'turn-started' },
    { at: 0, turn: 1, seq: 0, type: 'prompt', messageId: 'prompt', text: 'Fix the login' },
  ]
  const blocks = Array.from({ length: EVENTS / BLOCK }, (): number[] => [])
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    let turn: Turn | undefined = opening.reduce(fold, undefined)
    for (const [index, costs] of blocks.entries()) {
      const startedAt = performance.now()
      turn = events.slice(index * BLOCK, (index + 1) * BLOCK).reduce(fold, turn)
      costs.push(((performance.now() - startedAt) * 1000) / BLOCK)
    }
  }
  return blocks.map((costs) => percentile(costs, 0.5))
}

type Place = 'panel' | 'chat'

/** From the time that dsh logs for each call until our panel, and dsh's own chat, name its file. */
async function latencies(): Promise<Record<Place, number[]>> {
  await installDsh()
  const world = await createWorld({ prepare: installBundle })
  const browser = await launchBrowser()
  try {
    const names = Array.from({ length: CALLS }, (_name, index) => `file-${index}.txt`)
    const session = await world.session(Object.fromEntries(names.map((name) => [name, name])))
    await session.prompt('Hello')
    const { panel } = await newTab(browser, world.dsh.url, { session: session.id })
    const shownAt = await panel.evaluateHandle((element) => {
      const times: Record<Place, Record<string, number>> = { panel: {}, chat: {} }
      function note({ type, target, addedNodes }: MutationRecord): void {
        const own = times[element.contains(target) ? 'panel' : 'chat']
        for (const node of type === 'childList' ? addedNodes : [target])
          node.textContent?.match(/file-\d+\.txt/g)?.forEach((name) => (own[name] ??= Date.now()))
      }
      const options = { subtree: true, childList: true, characterData: true }
      new MutationObserver((records) => records.forEach(note)).observe(document.body, options)
      return times
    })
    // The model tells when it is over. Asking dsh or the page again and again would slow them.
    const over = Promise.withResolvers<void>()
    const reads = names.map((file_path) => () => sleep(REPLY_MS, call('read', { file_path })))
    const turn = await session.start('Read them all', ...reads, () => (over.resolve(), { text: 'Done.' }))
    await over.promise
    await turn.ended()
    await panel.getByText('100%').waitFor()
    const times = await shownAt.jsonValue()
    const calls = (await session.events()).filter(({ type }) => type === 'tool/call')
    const latenciesIn = (place: Place): number[] =>
      names.map((name, index) => (times[place][name] ?? Infinity) - (calls[index]?.time ?? NaN))
    return { panel: latenciesIn('panel'), chat: latenciesIn('chat') }
  } finally {
    await browser.close()
    await world.close()
  }
}

export const lens: Benchmark = async () => {
  progress(`folding ${EVENTS} events`)
  const costs = foldCosts()
  const [first = NaN, last = NaN] = [costs[0], costs.at(-1)]
  progress(`watching ${CALLS} calls reach the panel`)
  const { panel, chat } = await latencies()
  return [
    row('panelMedianMs', 'Event to panel, median (ms)', percentile(panel, 0.5)),
    row('panelP95Ms', 'Event to panel, 95th percentile (ms)', percentile(panel, 0.95), '≤ 100'),
    row('chatMedianMs', "Event to dsh's own chat row, median (ms)", percentile(chat, 0.5)),
    row('chatP95Ms', "Event to dsh's own chat row, 95th percentile (ms)", percentile(chat, 0.95)),
    row('foldFirstUs', `Fold, per event of the first ${BLOCK} (µs)`, first),
    row('foldLastUs', `Fold, per event of the last ${BLOCK} (µs)`, last),
    row('foldGrowth', 'The last over the first', last / first, 'about 1'),
  ]
}
