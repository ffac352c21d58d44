import { realPath } from '../../core/paths.ts'
import type { ContextSource } from '../../host/index.ts'
import type { FeatureContext } from '../feature.ts'
import { bindingOf } from './bindings.ts'
import { noticeFor } from './notice.ts'
import type { Offer } from './protocol.ts'
import type { TrailSettings } from './settings.ts'
import type { Watching } from './watching.ts'

/** Hands the thread's offers to context delivery, and tells the thread which of them were heard. */
export function createTrailSource(context: FeatureContext<TrailSettings>, { call }: Watching): ContextSource {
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

  return {
    async prepare({ session, kind }) {
      const isWithStep = kind === 'prompt' || kind === 'step'
      if (!bindingOf(store, session.id) || (isWithStep && settings().paused)) return false
      await passOnHeard()
      // An offer whose fate is still open must not be made a second time.
      if (store.get('SELECT 1 FROM trail_deliveries WHERE session = ?', session.id)) return false
      const offer = await call('offer', session.id, settings().maxEntries, kind !== 'step')
      offers.set(session.id, offer)
      return offer !== undefined
    },
    take({ session, kind }, messageId) {
      const offer = offers.get(session.id)
      offers.delete(session.id)
      if (!offer) return undefined
      store.run('INSERT INTO trail_deliveries VALUES (?, ?, ?, 0)', messageId, session.id, offer.id)
      return noticeFor(offer, {
        // The agent takes a relative path to start at the folder that it is in.
        workspace: session.folder && realPath(session.folder),
        maxTokens: settings().maxTokens,
        language: language(),
        isWaking: kind === 'wake',
      })
    },
    settle(messageId, logged) {
      if (!logged) return void store.run('DELETE FROM trail_deliveries WHERE message = ?', messageId)
      store.run('UPDATE trail_deliveries SET logged = 1 WHERE message = ?', messageId)
      scope.run(passOnHeard)
    },
  }
}
