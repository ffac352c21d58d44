// The pet lights up for every turn and has no way to opt out. This leans on Cordis's private list of listeners, and does without where that has changed.

import type { Scope } from '../../core/runtime/scope.ts'
import { senderOf } from '../delivery/message-ids.ts'
import { record, records } from '../versions/coerce.ts'
import type { DshContext, DshEvent, DshSession } from '../versions/dsh.ts'
import { translateEvent } from '../versions/translate.ts'

type Listener = (this: unknown, session: DshSession, event: DshEvent) => unknown

function petListeners(ctx: DshContext): Listener[] {
  const hooks = record(record(record(ctx).events)._hooks)['session/event']
  return records(hooks).flatMap(({ ctx: owner, callback }) => {
    const { name } = record(record(record(record(owner).fiber).entry).options)
    return name === 'dsh-pet' && typeof callback === 'function' ? (callback as Listener) : []
  })
}

/** From here on the turn is the person's business again. */
function concernsThePerson(raw: DshEvent): boolean {
  const event = translateEvent(raw)
  if (event?.type === 'tool-called') return event.action.kind === 'ask'
  return event?.type === 'approval-asked' || (event?.type === 'prompt' && event.from === undefined)
}

/** Hides the turns that `features` start from the pet. */
export function hideTurnsFromPet(ctx: DshContext, scope: Scope, features: string[]): void {
  const hidden = new WeakSet<DshSession>()
  const filtered = new Set<Listener>()
  scope.defer(() => filtered.forEach((listener) => Reflect.deleteProperty(listener, 'bind')))

  const follow = scope.guard((session: DshSession, event: DshEvent) => {
    const isStart = event.type === 'turn/start'
    // A turn starts before its message is logged.
    const first = isStart ? ctx.get('agents')?.get(session.header.id)?.inbox?.nextTurn[0] : undefined
    if (first && features.includes(senderOf(first.id) ?? '')) hidden.add(session)
    else if (isStart || (hidden.has(session) && concernsThePerson(event))) hidden.delete(session)
  })

  // Cordis binds a listener for each event. The listener itself stays in place, so that the pet can still remove it.
  function filter(listener: Listener): void {
    filtered.add(listener)
    const bind = (self: unknown) => (session: DshSession, event: DshEvent) => {
      follow(session, event)
      return hidden.has(session) ? undefined : listener.call(self, session, event)
    }
    Reflect.defineProperty(listener, 'bind', { configurable: true, value: bind })
  }

  // Just before a turn, because the pet may have restarted.
  ctx.on(
    'agent/inbox/inserted',
    scope.guard(() => petListeners(ctx).forEach(filter)),
  )
}
