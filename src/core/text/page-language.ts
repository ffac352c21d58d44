import { createSignal, type Signal } from '../runtime/signal.ts'
import type { Store } from '../storage/store.ts'
import { languageOf, type Language } from './language.ts'

/** The language of the dsh page used last. Commands answer in it, as dsh does not tell them who is asking. */
export interface PageLanguage {
  get: () => Language
  set: (language: Language) => void
  changed: Signal
}

export function createPageLanguage(store: Store): PageLanguage {
  const stored = store.recall('language')
  let current = languageOf(
    typeof stored === 'string' ? stored : new Intl.DateTimeFormat().resolvedOptions().locale,
  )
  const changed = createSignal()
  return {
    get: () => current,
    set(language) {
      if (language === current) return
      current = language
      store.remember('language', language)
      changed.emit()
    },
    changed,
  }
}
