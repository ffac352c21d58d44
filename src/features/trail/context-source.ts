import type { ContextSource } from '../../host/index.ts'
import type { FeatureContext } from '../feature.ts'
import { bindingOf } from './bindings.ts'
import type { TrailConnection } from './connection.ts'
import type { Offer, OfferRequest } from './protocol.ts'
import type { TrailSettings } from './settings.ts'

/** Hands the thread's offers to context delivery, and tells the thread which of them were heard. */
export function createTrailSource(
  context: FeatureContext<TrailSettings>,
  { call, roomOf }: TrailConnection,
): ContextSource {
  const { scope, store, settings, language } = context
  const offers = new Map<string, Offer | undefined>()

  /** The record stays in our store until the thread has it in its own, so a crash in between repeats nothing. */
  async function passOnHeard(): Promise<void> {
    const ids = store
      .all<{ offer: string }>('SELECT offer FROM trail_deliveries WHERE logged')
      .map((row) => row.offer)
    if (ids.length === 0) return
    await call('heard', ids)
    if (!scope.closed) for (const id of ids) store.run('DELETE FROM trail_deliveries WHERE offer = ?', id)
  }
  scope.run(passOnHeard)

  async function askForOffer(session: string, occasion: OfferRequest['occasion']): Promise<boolean> {
    await passOnHeard()
    // An offer whose fate is still open must not be made a second time.
    if (store.get('SELECT 1 FROM trail_deliveries WHERE session = ?', session)) return false
    const binding = bindingOf(store, session)
    const offer =
      binding && (await call('offer', session, { ...roomOf(binding), occasion, language: language() }))
    offers.set(session, offer)
    return offer !== undefined
  }

  return {
    prepare({ session, kind }) {
      const isWithStep = kind === 'prompt' || kind === 'step'
      if (!bindingOf(store, session.id) || (isWithStep && settings().paused)) return false
      return askForOffer(session.id, kind)
    },
    take({ session }, messageId) {
      const offer = offers.get(session.id)
      offers.delete(session.id)
      if (!offer) return undefined
      store.run('INSERT INTO trail_deliveries VALUES (?, ?, ?, 0)', messageId, session.id, offer.id)
      return offer.notice
    },
    settle(messageId, logged) {
      if (!logged) return void store.run('DELETE FROM trail_deliveries WHERE message = ?', messageId)
      store.run('UPDATE trail_deliveries SET logged = 1 WHERE message = ?', messageId)
      scope.run(passOnHeard)
    },
  }
}
