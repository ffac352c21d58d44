// A control that goes away, or is disabled, would take the keyboard's place with it.

import type { Scope } from '../core/runtime/scope.ts'
import { OURS } from './slips.ts'

const PLACES_KEPT = 20

/** A control of ours and then what lies around it, as far as the edge of its dialog or floating card. */
type Place = HTMLElement[]

function placeOf(event: Event): Place {
  const path = event
    .composedPath()
    .filter((each): each is HTMLElement => each instanceof HTMLElement && each.closest(OURS) !== null)
  const edge = path.findIndex((each) => each.matches('dialog, [popover]'))
  return path
    .slice(0, edge === -1 ? undefined : edge + 1)
    .filter((each) => each === event.target || each.matches(`${OURS}, form`))
}

const isUsable = (element: HTMLElement): boolean => element.isConnected && !element.matches(':disabled')

function focusWithin(element: HTMLElement): void {
  const target = (element.matches('form') && element.querySelector<HTMLElement>('input:enabled')) || element
  if (target.tabIndex < 0) target.tabIndex = -1
  target.focus({ preventScroll: true })
}

/** The focus goes to what is left around the control, or else to where the keyboard was used before. */
export function keepFocus(scope: Scope): void {
  const options = { capture: true, signal: scope.signal }
  let focused: Place = []
  /** The latest first. */
  let used: Place[] = []

  const observer = new MutationObserver(
    scope.guard(() => {
      const [control] = focused
      if (!control || isUsable(control)) return
      observer.disconnect()
      const isLost = document.activeElement === document.body || document.activeElement === control
      const next = isLost && [focused, ...used].flat().find(isUsable)
      if (next) focusWithin(next)
    }),
  )
  scope.defer(() => observer.disconnect())
  const watch = (): void =>
    observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ['disabled'] })

  function onFocus(event: Event): void {
    observer.disconnect()
    focused = placeOf(event)
    if (focused[0]?.matches(':focus-visible')) watch()
  }

  function onClick(event: MouseEvent): void {
    // A click from the keyboard has no count.
    if (event.detail > 0) return
    used = [placeOf(event), ...used].slice(0, PLACES_KEPT)
    if (focused.length > 0) watch()
  }

  function onPointer(): void {
    observer.disconnect()
    used = []
  }

  addEventListener('focusin', scope.guard(onFocus), options)
  addEventListener('click', scope.guard(onClick), options)
  addEventListener('pointerdown', scope.guard(onPointer), options)
}
