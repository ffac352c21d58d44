// dsh's dialogs. It offers no call to close one, and no hook before one closes.

import type { Scope } from '../../core/runtime/scope.ts'

export const DIALOG = '[aria-modal=true], dialog[open]'

const escapeKey = (): Event =>
  new KeyboardEvent('keydown', { key: 'Escape', code: 'Escape', bubbles: true, cancelable: true })

export function closeDialogs(): void {
  for (const dialog of [...document.querySelectorAll(DIALOG)].reverse())
    if (dialog instanceof HTMLDialogElement) dialog.close()
    else dialog.dispatchEvent(escapeKey())
}

interface Closing {
  isNeeded: () => boolean
  mayClose: () => Promise<boolean>
}

/** Holds back Escape and any click outside `content`, such as on Close, until `mayClose` has agreed. */
export function holdClosing(scope: Scope, content: Element, { isNeeded, mayClose }: Closing): void {
  let wasHeld = false

  async function hold(event: MouseEvent | KeyboardEvent, twin: Event): Promise<void> {
    if (!event.isTrusted) return
    const { target } = event
    // The rest of a double click, or of a held key, is no answer to a refusal that has only just come into view.
    const isRepeat = wasHeld && (event instanceof KeyboardEvent ? event.repeat : event.detail > 1)
    wasHeld = isRepeat || isNeeded()
    if (!wasHeld) return
    event.preventDefault()
    event.stopImmediatePropagation()
    if (!isRepeat && (await mayClose())) target?.dispatchEvent(twin)
  }

  const options = { capture: true, signal: scope.signal }
  addEventListener(
    'click',
    scope.guard(
      (event) => event.composedPath().includes(content) || hold(event, new MouseEvent('click', event)),
    ),
    options,
  )
  addEventListener(
    'keydown',
    scope.guard((event) => event.key === 'Escape' && !event.isComposing && hold(event, escapeKey())),
    options,
  )
}
