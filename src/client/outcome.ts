import { useCallback, useState } from 'react'
import { useLanguage } from './language.ts'

/**
 * What came of something that the person did, such as a refusal or a test's result. The host has worded it, so it goes
 * when the language changes. It also goes when `subject`, the state that it was about, does.
 */
export function useOutcome<Outcome = string>(
  subject = '',
): [Outcome | undefined, (outcome: Outcome | undefined) => void] {
  const key = `${useLanguage()} ${subject}`
  const [state, setState] = useState<{ key: string; outcome?: Outcome | undefined }>({ key })
  if (state.key !== key) setState({ key })
  const set = useCallback((outcome: Outcome | undefined) => setState((now) => ({ ...now, outcome })), [])
  return [state.key === key ? state.outcome : undefined, set]
}
