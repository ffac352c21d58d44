import type { Scope } from '../core/runtime/scope.ts'

const OURS = '[class^=tandem-]'

/**
 * A click can take its row away, so that the next row's button slides under the pointer, or put a confirmation in its
 * own place. The second click of a double click then acts on something that the person never aimed at, so it is dropped.
 */
export function ignoreSlippedClicks(scope: Scope): void {
  let first: { button: Element; label: string | null } | undefined
  addEventListener(
    'click',
    scope.guard((event) => {
      const button = event.target instanceof Element ? event.target.closest('button, a') : null
      const isSlip =
        event.detail > 1 && first && (button !== first.button || button.textContent !== first.label)
      if (isSlip) {
        event.preventDefault()
        event.stopImmediatePropagation()
      } else first = button?.closest(OURS) ? { button, label: button.textContent } : undefined
    }),
    { capture: true, signal: scope.signal },
  )
}
