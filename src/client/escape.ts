import type { KeyboardEvent } from 'react'

/** Escape closes the innermost thing that is open, unless it ends an input method's composition. */
export function onEscape(event: KeyboardEvent, close: (() => void) | false | undefined): void {
  if (event.key !== 'Escape' || !close || event.nativeEvent.isComposing) return
  // Otherwise the browser closes a dialog around it too.
  event.preventDefault()
  event.stopPropagation()
  close()
}
