// Turns that we start in a person's session, followed by the id of the message that starts them.

import { createScope, pause, type Scope } from '../../core/runtime/scope.ts'
import type { Connection } from '../connection.ts'
import type { Outcome } from '../events/vocabulary.ts'
import { tokensIn } from '../models/index.ts'
import { contextTokensOf } from '../sessions/index.ts'
import { record } from '../versions/coerce.ts'
import type { DshAgent, DshContext, DshMessage } from '../versions/dsh.ts'
import { withholdTools } from './no-tools.ts'

const IDLE_POLL_MS = 100

export interface TurnOptions {
  /** How long the message may wait for a busy session. It is then withdrawn. */
  waitMs: number
  /** Withdraws a message that is still waiting, and stops a turn that is without tools. */
  signal: AbortSignal
  /** For a message that no person wrote. It never waits in the session's queue, which would outlive a crash and this rule. */
  isWithoutTools?: boolean
}

export interface TurnResult {
  outcome: Outcome | 'withdrawn'
  /** False when the message never left the queue. */
  hasStarted: boolean
  /** The last thing said in answer to our message. */
  text: string
  error?: string | undefined
  /** As the provider counted them, or else an estimate. */
  tokens: number
}

const isFree = ({ status, inbox }: DshAgent): boolean => status === 'idle' && !inbox?.nextTurn.length

async function becomesFree(agent: DshAgent, { waitMs, signal }: TurnOptions): Promise<boolean> {
  for (let waited = 0; !isFree(agent) && waited < waitMs && !signal.aborted; waited += IDLE_POLL_MS)
    await pause(IDLE_POLL_MS, signal)
  return isFree(agent)
}

/** Drops the listeners that are added through the result when `scope` closes. */
const scoped = (ctx: DshContext, scope: Scope): Pick<DshContext, 'on' | 'get'> => ({
  get: (name) => ctx.get(name),
  on(name, listener, options) {
    const dispose = ctx.on(name, listener, options)
    scope.defer(dispose)
    return dispose
  },
})

/** `beforeSending` runs in the same instant as the message is sent. */
export async function runTurn(
  { ctx, events, scope: parent }: Connection,
  agent: DshAgent,
  message: DshMessage,
  { beforeSending, ...options }: TurnOptions & { beforeSending?: () => void },
): Promise<TurnResult> {
  const { isWithoutTools, waitMs } = options
  const signal = AbortSignal.any([options.signal, parent.signal])
  const result: TurnResult = { outcome: 'withdrawn', hasStarted: false, text: '', tokens: 0 }
  if (isWithoutTools) await becomesFree(agent, { waitMs, signal })
  if (signal.aborted || (isWithoutTools && !isFree(agent))) return result

  const ended = Promise.withResolvers<void>()
  const scope = createScope(parent.fail)
  const hooks = scoped(ctx, scope)
  /** `shared` once the person has steered the turn, after which it answers them. */
  let phase: 'queued' | 'started' | 'entered' | 'shared' | 'over' = 'queued'
  const isRunning = (): boolean => phase !== 'queued' && phase !== 'over'
  const isQueued = (): boolean => agent.inbox?.nextTurn.some(({ id }) => id === message.id) ?? true

  function end(outcome: TurnResult['outcome'], error?: string): void {
    if (phase !== 'over') Object.assign(result, { outcome, error, hasStarted: isRunning() })
    phase = 'over'
    ended.resolve()
  }

  function withdraw(): void {
    if (phase !== 'queued') return
    end('withdrawn')
    agent.inbox?.remove(message.id)
  }

  function abandon(): void {
    withdraw()
    if (isWithoutTools && isRunning()) agent.cancel({ kind: 'user' }, { keepInbox: true })
    end('stopped')
  }

  events.listen(scope, ({ id }, event) => {
    if (id !== agent.session.header.id || phase === 'over') return
    if (event.type === 'turn-started' && agent.inbox?.nextTurn[0]?.id === message.id) phase = 'started'
    else if (event.type === 'turn-ended' && isRunning()) end(event.outcome, event.error)
    else if ('messageId' in event && event.messageId === message.id) phase = 'entered'
    else if (phase === 'entered' && event.type === 'prompt') phase = 'shared'
    else if (phase === 'entered' && event.type === 'reply') result.text = event.text.trim() || result.text
  })
  hooks.on(
    'session/event',
    scope.guard((session, { type, data }) => {
      if (session !== agent.session || type !== 'assistant/message' || !isRunning()) return
      result.tokens += tokensIn(record(data).usage) || contextTokensOf(session)
    }),
  )
  // The person can delete it from the queue above the composer.
  hooks.on(
    'agent/inbox/discarded',
    scope.guard(({ message: { id } }) => id === message.id && !isQueued() && end('stopped')),
  )
  signal.addEventListener('abort', scope.guard(abandon), { signal: scope.signal })

  try {
    if (isWithoutTools) withholdTools(hooks, scope, agent, isRunning)
    beforeSending?.()
    agent.followup(message)
    if (isWithoutTools) withdraw()
    else scope.after(waitMs, withdraw)
    await ended.promise
    return result
  } finally {
    await scope.close()
  }
}
