// What one feature may ask of another. The composition root hands these over while the feature that offers one runs.

import type { Scope } from '../core/runtime/scope.ts'
import { createSignal } from '../core/runtime/signal.ts'
import type { Language, Localized } from '../core/text/language.ts'
import type { ModelRoute } from '../host/index.ts'
import type { ShownAsk } from '../services/requests/contract.ts'

export interface TurnChanges {
  files: { path: string; kind: 'created' | 'modified' | 'deleted' | 'renamed' }[]
  count: number
  /** dsh's own card shows another number, beside which ours would only confuse. */
  isHostCountOther: boolean
}

/** `bad` keeps a task from being complete, and `doubt` from being green. */
export interface Remark extends Localized {
  weight: 'good' | 'doubt' | 'bad'
}

export interface Offers {
  vision: {
    /** The model that gets a session's pictures. Throws a Refusal that says how to get one. */
    model: (sessionId: string) => Promise<ModelRoute>
  }
  /** From `compat/`: where mydsh's users have set the User-Agent. Each is empty if they have not. */
  seeds: { userAgentOf: (provider: string) => string; product: string }
  review: {
    /** What the task that began with a turn has changed. Undefined where that is not known. Paths are relative inside the workspace. */
    changesIn: (sessionId: string, turn: number) => Promise<TurnChanges | undefined>
    /** How many files the tasks with a turn that began at or after `time` have changed. */
    countSince: (sessionId: string, time: number) => Promise<number>
  }
  lens: {
    /** What is to be said of the task that a session ended last, such as "tests failed". It has yet to be redacted. */
    resultOf: (sessionId: string) => Promise<Remark[]>
    /** What a session is doing now, redacted. Empty once its task has a result. */
    doingOf: (sessionId: string, language: Language) => Promise<string>
  }
  inbox: {
    /** The key of the push address that gets such a request with buttons, if one does. */
    topicFor: (ask: ShownAsk) => string | undefined
  }
  bridge: {
    /** The connected session's id. Throws a Refusal when there is none. */
    session: () => Promise<string>
    /** Says it once what is being said is over. */
    remark: (text: string) => Promise<void>
    /** Whether a bubble may be on the screen. */
    isSpeaking: () => boolean
  }
}

export interface Exchange {
  offer: <Name extends keyof Offers>(name: Name, api: Offers[Name]) => void
  peer: <Name extends keyof Offers>(name: Name) => Offers[Name] | undefined
  /** Hears when an offer comes or goes, or its feature's settings change. */
  onPeer: (listener: () => unknown) => void
}

/** Returns the function that gives one run of a feature its side of the exchange. */
export function createExchange(): (run: {
  scope: Scope
  onSettings: (listener: () => unknown) => void
}) => Exchange {
  const offers: Partial<Offers> = {}
  const changed = createSignal()
  return ({ scope, onSettings }) => ({
    peer: (name) => offers[name],
    onPeer: (listener) => changed.listen(scope, listener),
    offer(name, api) {
      offers[name] = api
      changed.emit()
      onSettings(changed.emit)
      scope.defer(() => {
        delete offers[name]
        changed.emit()
      })
    },
  })
}
