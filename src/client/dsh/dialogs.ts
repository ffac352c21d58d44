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
  async function hold(event: Event, twin: Event): Promise<void> {
    const { target } = event
    if (!event.isTrusted || !isNeeded()) return
    event.preventDefault()
    event.stopImmediatePropagation()
    if (await mayClose()) target?.dispatchEvent(twin)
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
