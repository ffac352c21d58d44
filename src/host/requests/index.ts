import type { Adapter } from '../connection.ts'
import { followPageStream } from './page-stream.ts'
import type { RequestListener } from './reading.ts'
import { joinWaterfalls } from './waterfalls.ts'

/** An approval that a policy answers is over by then. */
const UNSEEN_MS = 3000

const UNSEEN = {
  en: 'An approval is waiting that this version of dsh does not show to Tandem. Answer it in its session.',
  zh: '有一项审批在等待，但当前版本的 dsh 没有把它交给 Tandem。请到会话里处理。',
}

/** Hands each approval and question to `listener`. dsh's own card stays, and the first answer wins. */
export const hostRequests =
  (listener: RequestListener): Adapter =>
  (connection) => {
    const { scope, events, degrade } = connection
    const checks = new Map<string, () => void>()
    let hasSeenApproval = false

    const hear: RequestListener = (request) => {
      hasSeenApproval ||= request.ask.kind === 'approval'
      if (hasSeenApproval) degrade('requests', undefined)
      return listener(request)
    }
    joinWaterfalls(connection, hear)
    followPageStream(connection, hear)

    events.listen(scope, (_session, event) => {
      if (event.type === 'approval-asked' && !hasSeenApproval)
        checks.set(
          event.approvalId,
          scope.after(UNSEEN_MS, () => hasSeenApproval || degrade('requests', UNSEEN)),
        )
      if (event.type !== 'approval-decided') return
      checks.get(event.approvalId)?.()
      checks.delete(event.approvalId)
    })
  }
