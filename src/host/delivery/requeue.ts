// dsh takes a prompt out of its stored queue before a step, and logs it only as the step begins. A kill in between
// loses it. So for as long as we keep a step waiting, its prompt is back in the queue.

import type { DshPreStep } from '../versions/dsh.ts'

/**
 * Queues the step's messages again, and returns the function that takes them back out. As `asTurn`, the last one
 * returns to the queue of turns, since the page shows a message from the other queue as steering.
 */
export function requeue({ agent: { inbox }, messages, turn }: DshPreStep, asTurn: boolean): () => void {
  const opener = asTurn ? messages.at(-1) : undefined
  if (opener) inbox?.prepend('next-turn', opener)
  for (const message of messages) if (message !== opener) inbox?.append('next-step', message)

  return () => {
    // Not `remove`: dsh's page takes that for a failed send, and puts the message back in the box.
    const list = opener && inbox?.nextTurn[0]?.id === opener.id ? 'next-turn' : 'next-step'
    for (const message of inbox?.claim(list, turn) ?? [])
      if (!messages.some(({ id }) => id === message.id)) inbox?.append('next-step', message)
  }
}
