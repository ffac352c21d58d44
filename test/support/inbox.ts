import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { waitFor } from '../../rig/wait.ts'
import { call } from '../../rig/world.ts'
import type { InboxView } from '../../src/features/inbox/contract.ts'

export const question = (id, text, labels: string[] = [], more = {}) => ({
  id,
  question: text,
  options: labels.map((label) => ({ label })),
  ...more,
})

export const asking = (...questions) => call('ask_user_question', { questions })

/** What the inbox has of one session. */
export async function inboxOf(world, { id }): Promise<InboxView> {
  const { waiting, working, finished } = await world.get('/inbox')
  const own = (list) => list.filter(({ session }) => session === id)
  return { waiting: own(waiting), working: own(working), finished: own(finished) }
}

/** A new session whose agent waits at `reply`. `result` is what that call has come to, once the turn has ended. */
export async function waitingAt(world, reply, given?) {
  const session = given ?? (await world.session())
  await session.start('go', reply)
  const request = await waitFor('the request', async () => (await inboxOf(world, session)).waiting[0])
  async function result() {
    await waitFor('the end', async () => (await inboxOf(world, session)).finished[0])
    return JSON.stringify((await session.events()).findLast(({ type }) => type === 'tool/result').data)
  }
  return { session, request, result }
}

export const answerLog = (world, { id }) =>
  readFileSync(join(world.home, 'tandem/logs/answers.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ sessionId }) => sessionId === id)
