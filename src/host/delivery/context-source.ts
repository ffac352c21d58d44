import type { SessionInfo } from '../events/vocabulary.ts'
import type { Notice } from './messages.ts'

/** The occasion on which a source is asked. */
export interface Occasion {
  session: SessionInfo
  /** A step with words that a person typed, any other step, or a `SendNow` of either kind. */
  kind: 'prompt' | 'step' | 'append' | 'wake'
  /** The ids of the typed messages. */
  promptIds: string[]
}

/**
 * A feature's side of context delivery. The feature keeps its material in the store until `settle`
 * says it was logged. `take` and `settle` run inside the transaction that records the delivery,
 * so nothing is lost or repeated, wherever a cancel or a crash falls.
 */
export interface ContextSource {
  /**
   * For a source that the person expects their prompt to wait for. It returns the notice to give if the wait
   * comes to nothing, or undefined when it has nothing for this step. `prepare` has to bound itself.
   */
  holds?: (occasion: Occasion) => Notice | undefined
  /** Brings the material up to date and says whether there is any for this occasion. A plain `false` costs a step nothing. */
  prepare: (occasion: Occasion, signal: AbortSignal) => boolean | Promise<boolean>
  /** Sets the material aside under `messageId` and words it. */
  take: (occasion: Occasion, messageId: string) => Notice | undefined
  /** Drops what was set aside if it was logged, and puts it back if not. */
  settle: (messageId: string, logged: boolean) => void
}

/**
 * Delivers to an idle session without waiting for a step: `append` adds to its log and causes no
 * request, and `wake` starts a turn. A busy session is left alone, since its next step asks anyway,
 * and so is one that has had no step, for `append`.
 */
export type SendNow = (sessionId: string, kind: 'append' | 'wake') => Promise<'sent' | 'later' | 'nothing'>
