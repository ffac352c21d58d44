// Reads what is posted to a topic, over one connection that Tandem opens.

import { keepRecent } from '../../../core/runtime/lru.ts'
import { pause, type Scope } from '../../../core/runtime/scope.ts'
import type { Localized } from '../../../core/text/language.ts'
import { failureOfError, failureOfReply, type PushFailure } from '../../../services/alerts/push/failures.ts'
import { requestTo } from '../../../services/alerts/push/formats.ts'
import type { Topic } from './topic.ts'

/** ntfy sends a sign of life every 45 seconds. */
const SILENCE_MAX_MS = 100_000
const BACK_OFF_MS = { first: 1000, last: 60_000 }
/** A connection that lasted this long has earned a quick next try. */
const STABLE_MS = 10_000
const OVERLAP_SEC = 5
const IDS_KEPT = 2000

const CLOSED = { en: 'The server closed the connection.', zh: '服务器关闭了连接。' }

interface Posted {
  id?: string
  event?: string
  title?: string
  message?: string
}

interface SubscriptionOptions {
  scope: Scope
  topic: Topic
  onText: (text: string) => unknown
  /** The server has answered: as the connection opens, and at each sign of life. */
  onReached: () => unknown
  /** With undefined, it is connected. */
  onProblem: (problem: Localized | undefined) => void
}

export interface Subscription {
  /** False where Tandem may read only the reply topic, as on a server with access rules. */
  readsMainTopic: () => boolean
  /** Resolves once the first connection has been made, or has failed. */
  tried: Promise<void>
}

export function subscribe({ scope, topic, onText, onReached, onProblem }: SubscriptionOptions): Subscription {
  const seen = new Map<unknown, true>()
  const firstTry = Promise.withResolvers<void>()
  let [heardAt, overlapSec, readsMainTopic] = [Date.now(), 0, true]

  function hear({ id, event, title, message }: Posted): void {
    heardAt = Date.now()
    if (event === 'open') {
      overlapSec = OVERLAP_SEC
      onProblem(undefined)
      firstTry.resolve()
    }
    if (event === 'open' || event === 'keepalive') scope.run(onReached)
    // Every push of ours has a title, and some quote the agent. None may be read as an answer.
    if (event !== 'message' || title || typeof message !== 'string' || seen.has(id)) return
    keepRecent(seen, id, true, IDS_KEPT)
    scope.run(() => onText(message))
  }

  /** Ends with the connection. */
  async function read(): Promise<PushFailure | undefined> {
    const address = topic.signedIn(`${readsMainTopic ? `${topic.name},` : ''}${topic.replyName}/json`)
    // A span of time, since the server's clock may differ, and since an id that it has forgotten replays its whole cache.
    address.searchParams.set('since', `${Math.ceil((Date.now() - heardAt) / 1000) + overlapSec}s`)
    const ended = new AbortController()
    const awaitSign = (): (() => void) => scope.after(SILENCE_MAX_MS, () => ended.abort())
    let cancelTimeout = awaitSign()
    try {
      const response = await fetch(requestTo(address, {}), {
        signal: AbortSignal.any([scope.signal, ended.signal]),
      })
      if (!response.ok || !response.body)
        return failureOfReply(topic.webhook, response, await response.text())
      let rest = ''
      for await (const piece of response.body.pipeThrough(new TextDecoderStream())) {
        cancelTimeout()
        cancelTimeout = awaitSign()
        const lines = (rest + piece).split('\n')
        rest = lines.pop() ?? ''
        for (const line of lines) if (line) hear(JSON.parse(line) as Posted)
      }
      return undefined
    } catch (error) {
      return failureOfError(error)
    } finally {
      cancelTimeout()
      ended.abort()
    }
  }

  scope.run(async () => {
    for (let waitMs = BACK_OFF_MS.first; !scope.closed; waitMs = Math.min(waitMs * 2, BACK_OFF_MS.last)) {
      const startedAt = Date.now()
      let failure = await read()
      if (failure?.cause === 'HTTP 403' && readsMainTopic) {
        readsMainTopic = false
        failure = await read()
      }
      if (scope.closed) break
      onProblem(failure?.reason ?? CLOSED)
      firstTry.resolve()
      if (heardAt > startedAt && Date.now() - startedAt > STABLE_MS) waitMs = BACK_OFF_MS.first
      await pause(waitMs, scope.signal)
    }
    firstTry.resolve()
  })

  return { readsMainTopic: () => readsMainTopic, tried: firstTry.promise }
}
