// The approvals and questions that wait for the person, in all sessions, and their answers.

import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { Refusal } from '../../core/runtime/errors.ts'
import type { Scope } from '../../core/runtime/scope.ts'
import { createSignal, type Signal } from '../../core/runtime/signal.ts'
import { appendLog } from '../../core/storage/log.ts'
import { clip } from '../../core/text/format.ts'
import { hostRequests, type Answer, type Host, type HostRequest, type HostUser } from '../../host/index.ts'
import { sharedService, type ServiceUser } from '../shared.ts'
import { checkedAnswer } from './checking.ts'
import type { ShownAsk } from './contract.ts'
import { shownOf } from './showing.ts'

/** An approval that a policy answers is over by then, and needs no one. */
export const UNANSWERED_MS = 1000
const LOGGED_MAX_CHARS = 500

export const NO_LONGER_WAITS = {
  en: 'That no longer waits: it has been answered, or its turn has ended.',
  zh: '这一项已不再等待：已经有人回答，或本轮已经结束。',
}

export type AnswerSource = 'inbox' | 'whale' | 'pet' | 'phone-button' | 'phone-reply'

export interface WaitingRequest {
  id: string
  /** For a subagent, the session that it works for. */
  session: string
  since: number
  ask: ShownAsk
  /** Aborts once it no longer waits, with a `RequestEnd` as its reason. */
  over: AbortSignal
  /** False once the agent has gone on without the answer. */
  isBlocking: () => boolean
}

export interface Requests {
  /** The oldest first. */
  waiting: () => WaitingRequest[]
  /** Calls `listener` for each that waits now, and for each later one. */
  onEach: (scope: Scope, listener: (request: WaitingRequest) => unknown) => void
  changed: Signal
  /** Resolves once dsh has taken it. Rejects with a Refusal, of status 409 if the request no longer waits. */
  answer: (id: string, answer: Answer, from: AnswerSource) => Promise<void>
}

interface RequestOptions {
  dataDir: string
  connectHost: (user: HostUser) => Promise<Host>
}

const askedIn = (ask: ShownAsk): string =>
  ask.kind === 'approval'
    ? `${ask.tool}: ${ask.command}`
    : ask.questions.map((each) => each.question).join(' ')

/** The person's own words stay out, as they may hold a secret. The session's log has them. */
const loggedOf = (answer: Answer): object =>
  'allow' in answer
    ? answer
    : { answers: answer.answers.map(({ selected, custom }) => ({ selected, hasText: Boolean(custom) })) }

async function startRequests(self: ServiceUser, { dataDir, connectHost }: RequestOptions): Promise<Requests> {
  const { scope } = self
  const host = await connectHost({ ...self, name: 'requests' })
  const open = new Map<string, { request: WaitingRequest; source: HostRequest; isOurs: boolean }>()
  const [opened, changed] = [createSignal<[WaitingRequest]>(), createSignal()]
  // dsh takes a late answer for an archived session, and never gives it to the agent.
  const isAnswerable = ({ session, isBlocking }: WaitingRequest): boolean =>
    isBlocking() || !host.sessions.archived().has(session)
  const waiting = (): WaitingRequest[] =>
    [...open.values()].map(({ request }) => request).filter(isAnswerable)

  function log({ id, session, ask }: WaitingRequest, more: object): void {
    const asked = clip(askedIn(ask), LOGGED_MAX_CHARS)
    const entry = { at: new Date().toISOString(), id, sessionId: session, kind: ask.kind, asked, ...more }
    appendLog(join(dataDir, 'logs', 'answers.jsonl'), JSON.stringify(entry))
  }

  async function add(source: HostRequest): Promise<void> {
    const [session, since, { over }] = [host.sessions.topOf(source.session), Date.now(), source]
    const isBlocking = (): boolean => !source.isLate?.()
    const request = { id: randomUUID(), session, since, over, isBlocking, ask: await shownOf(source.ask) }
    if (over.aborted) return
    const entry = { request, source, isOurs: false }
    open.set(request.id, entry)
    over.addEventListener(
      'abort',
      scope.guard(() => {
        open.delete(request.id)
        if (!entry.isOurs) log(request, { from: 'dsh', outcome: over.reason })
        changed.emit()
      }),
    )
    opened.emit(request)
    changed.emit()
  }

  host.use(hostRequests(add))
  return {
    waiting,
    changed,
    onEach(own, listener) {
      opened.listen(own, listener)
      waiting().forEach(own.guard((request) => listener(request)))
    },
    async answer(id, answer, from) {
      const entry = open.get(id)
      if (!entry || entry.isOurs || !isAnswerable(entry.request)) throw new Refusal(NO_LONGER_WAITS, 409)
      const checked = checkedAnswer(entry.source.ask, entry.request.ask, answer)
      entry.isOurs = true
      entry.isOurs = await entry.source.answer(checked)
      if (!entry.isOurs) throw new Refusal(NO_LONGER_WAITS, 409)
      log(entry.request, { from, ...loggedOf(answer) })
    },
  }
}

export const createRequests = (options: RequestOptions): ((user: ServiceUser) => Promise<Requests>) =>
  sharedService((self) => startRequests(self, options))
