import { useSyncExternalStore } from 'react'
import { languageOf, type Language, type Localized } from '../core/text/language.ts'

/** dsh keeps `<html lang>` equal to its language setting, which spares us its changing locale service. */
export const pageLanguage = (): Language => languageOf(document.documentElement.lang)

export function onLanguageChange(listener: () => void): () => void {
  const observer = new MutationObserver(listener)
  observer.observe(document.documentElement, { attributeFilter: ['lang'] })
  return () => observer.disconnect()
}

export const useLanguage = (): Language => useSyncExternalStore(onLanguageChange, pageLanguage)

/** Returns the function that picks the page's language from a pair. */
export function useSay(): (words: Localized) => string {
  const language = useLanguage()
  return (words) => words[language]
}
