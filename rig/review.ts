// Review's part of the workspace thread, run on the caller's own thread, with the caller as the agents.

import type { Scope } from '../src/core/runtime/scope.ts'
import { THIS_INSTANCE } from '../src/core/storage/instances.ts'
import { reviewConsumer } from '../src/features/review/consumer.ts'
import type { Limits, ReviewMethods } from '../src/features/review/protocol.ts'
import { reviewSettings } from '../src/features/review/settings.ts'
import type { Writer } from '../src/host/index.ts'
import { startEngine } from '../src/services/workspace/engine.ts'

export interface ReviewEngine {
  review: ReviewMethods
  /** Begins a call of a session's turn. Returns the function that ends it. */
  begin: (
    session: string,
    turn: number,
    writer: Writer,
    holdMs?: number,
  ) => Promise<(() => Promise<void>) & { id: string }>
}

export function startReviewEngine(
  scope: Scope,
  dataDir: string,
  workspace: string,
  limits: Partial<Limits> = {},
): ReviewEngine {
  const service = startEngine(scope, { dataDir, instance: THIS_INSTANCE }, () => Promise.resolve(undefined), {
    review: reviewConsumer,
  })
  const review = new Proxy({} as ReviewMethods, {
    get:
      (_target, method: string) =>
      (...args: unknown[]) =>
        service.ask('review', method, args),
  })
  review.configure({ ...reviewSettings.parse({}), ...limits })
  const startTimes = new Map<string, number>()
  let calls = 0

  return {
    review,
    async begin(session, turn, writer, holdMs = 10_000) {
      const [id, turnStartedAt] = [`call ${++calls}`, startTimes.get(`${session} ${turn}`) ?? Date.now()]
      startTimes.set(`${session} ${turn}`, turnStartedAt)
      await review.callStarted({
        id,
        session,
        turn,
        writer,
        turnStartedAt,
        roots: [workspace],
        releaseAt: Date.now() + holdMs,
      })
      return Object.assign(() => review.callFinished(id, false, Date.now()), { id })
    },
  }
}
