import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { ReviewView } from '../../src/features/review/contract.ts'
import { waitFor } from '../wait.ts'
import { shell, type World } from '../world.ts'

const FILES = 300
const KILL_WITHIN_MS = 400

/** Kills dsh during an undo and during a redo. Each has to end up done in full or not at all, and keep the person's line. */
export async function killedUndos({ world, random }: { world: World; random: () => number }): Promise<void> {
  const names = Array.from({ length: FILES }, (_name, index) => `${index}.txt`)
  const session = await world.session({
    ...Object.fromEntries(names.map((name) => [name, name])),
    'shared.md': 'head\n\nfoot\n',
  })
  const path = `/review?session=${session.id}`
  world.replies.length = 0
  await session.prompt(
    'go',
    async () => (await world.get(`${path}&wait=1`), shell('rm ./*.txt; sed -i s/head/agent/ shared.md')),
  )
  const turn = (await world.get<ReviewView>(path)).turns[0]?.id
  session.write({ 'shared.md': 'agent\n\nmine\n' })

  function state(): string {
    const present = names.filter((name) => existsSync(join(session.workspace, name))).length
    return `${present} ${session.read('shared.md')}`
  }
  const states = { undo: `${FILES} head\n\nmine\n`, redo: '0 agent\n\nmine\n' }

  for (const direction of ['undo', 'redo'] as const) {
    const send = (): Promise<unknown> =>
      world.request(`/review/${direction}`, 'POST', { session: session.id, turn })
    const sending = send().catch(() => {})
    await sleep(random() * KILL_WITHIN_MS)
    await world.restart('SIGKILL', () => sending)
    await waitFor(`the ${direction} to be whole or not begun`, () => Object.values(states).includes(state()))
    await send()
    assert.equal(state(), states[direction])
  }
}
