// Clicks that would land on something other than what the person aimed at.

import type { Scope } from '../core/runtime/scope.ts'

export const OURS = '[class^=tandem-]'
const MAY_REPEAT = '[aria-expanded], [aria-pressed], [role=switch], [data-repeats]'
/** For a press whose end the page never hears of. */
const PRESS_MAX_MS = 2000

let press: Promise<void> | undefined

/** Resolves once a click that is under way has landed. What moves the page, such as an error line, waits for that. */
export const afterClick = (): Promise<void> => press ?? Promise.resolve()

export function guardClicks(scope: Scope): void {
  const options = { capture: true, signal: scope.signal }
  let [first, endPress]: [Element | undefined, (() => void) | undefined] = [undefined, undefined]

  // A click can take its row away, so that the next row's button slides under the pointer, or put a confirmation in
  // its own place. So the second click of a double click counts only on a control that is made for that.
  addEventListener(
    'click',
    scope.guard((event) => {
      const button = event.target instanceof Element ? event.target.closest('button, a') : null
      if (event.detail > 1 && first && !(button === first && first.matches(MAY_REPEAT))) {
        event.preventDefault()
        event.stopImmediatePropagation()
      } else first = button?.closest(OURS) ? button : undefined
    }),
    options,
  )

  // A box loses the focus as the button goes down. On a touch screen, that is after the finger has come up.
  addEventListener(
    'mousedown',
    scope.guard(() => {
      press = new Promise((resolve) => (endPress = resolve))
      if (endPress) scope.after(PRESS_MAX_MS, endPress)
    }),
    options,
  )
  addEventListener(
    'mouseup',
    scope.guard(() => endPress && scope.after(0, endPress)),
    options,
  )
}
