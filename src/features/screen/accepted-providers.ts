// The consent names a provider. Another model for the session, or a restart, can change that without a word.

import { Refusal } from '../../core/runtime/errors.ts'
import type { Store } from '../../core/storage/store.ts'

const KEY = 'screen.providers'

export interface AcceptedProviders {
  /** Throws a Refusal for one that has not been accepted. Switched on without the page's consent, it accepts the first. */
  check: (provider: string) => void
  /** The one that the last check refused. */
  awaited: () => string | undefined
  accept: (provider: string) => void
  forget: () => void
}

export function openAcceptedProviders(store: Store): AcceptedProviders {
  const accepted = (): string[] => (store.recall(KEY) as string[] | undefined) ?? []
  const accept = (provider: string): void => store.remember(KEY, [...new Set([...accepted(), provider])])
  let awaited: string | undefined
  return {
    accept,
    awaited: () => awaited,
    forget() {
      if (accepted().length > 0) store.remember(KEY, [])
    },
    check(provider) {
      if (accepted().length === 0) accept(provider)
      awaited = accepted().includes(provider) ? undefined : provider
      if (awaited === undefined) return
      throw new Refusal(
        {
          en: `Pictures of your screen would now go to ${provider}. None is taken until you accept that.`,
          zh: `你的屏幕截图现在会发给 ${provider}。在你同意之前不会截屏。`,
        },
        409,
        'consent',
      )
    },
  }
}
