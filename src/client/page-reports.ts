import type { Scope } from '../core/runtime/scope.ts'
import type { Page } from './dsh/page.tsx'
import type { PageSessions } from './dsh/sessions.ts'
import { onLanguageChange, pageLanguage } from './language.ts'
import { request } from './request.ts'

const INPUT_GAP_MS = 3000
/** A save has to follow its keys closely to count as the person's. */
const TERMINAL_GAP_MS = 300

/** Tells the host the page's language, in which commands answer, that the person is here, and whether at the terminal. Never what they type. */
export function reportToHost(scope: Scope, page: Page): void {
  const report = scope.guard((event?: 'input' | 'return', terminalOf?: string) =>
    request('/page', 'POST', { language: pageLanguage(), event, terminalOf }),
  )
  const options = { signal: scope.signal, passive: true, capture: true }
  let sessions: PageSessions | undefined
  let last = { at: 0, terminalOf: undefined as string | undefined }

  function onInput({ type, target }: Event): void {
    const isKey = type === 'keydown'
    // A nudge of the mouse does not take the person out of the terminal.
    if (last.terminalOf && type === 'pointermove' && Date.now() - last.at < INPUT_GAP_MS) return
    const terminalOf = isKey ? sessions?.terminalAt(target) : undefined
    if (
      terminalOf === last.terminalOf &&
      Date.now() - last.at < (terminalOf ? TERMINAL_GAP_MS : INPUT_GAP_MS)
    )
      return
    last = { at: Date.now(), terminalOf }
    report('input', terminalOf)
  }

  report()
  page.withSessions((known) => (sessions = known))
  scope.defer(onLanguageChange(() => report()))
  addEventListener('focus', () => report('return'), { signal: scope.signal })
  for (const type of ['keydown', 'pointerdown', 'pointermove', 'wheel'])
    addEventListener(type, onInput, options)
}
