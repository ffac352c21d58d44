// The images that dsh itself holds for the next message. It tells plugins only their ids, so they are read from its message box.

import type { Scope } from '../../core/runtime/scope.ts'
import { CARD } from './composer.ts'

const THUMBNAIL = `${CARD} button > img[src^='blob:']`

export interface DraftImage {
  /** It stays the same while the image is in the draft. */
  key: string
  /** Undefined once it has left the draft. */
  read: () => Promise<File | undefined>
  /** False when it had left already. */
  remove: () => boolean
}

export const draftImages = (): DraftImage[] =>
  [...document.querySelectorAll<HTMLImageElement>(THUMBNAIL)].map((image) => ({
    key: image.src,
    read: () =>
      fetch(image.src)
        .then(async (response) => new File([await response.blob()], image.alt))
        .catch(() => undefined),
    remove() {
      const button = image.parentElement?.nextElementSibling
      if (!image.isConnected || !(button instanceof HTMLButtonElement)) return false
      button.click()
      return true
    },
  }))

/** Calls `listener` when an image comes into the draft, in whatever way. */
export function onDraftImage(scope: Scope, listener: () => unknown): void {
  const onEvent = scope.guard(
    ({ target }: Event) => target instanceof Element && target.matches(THUMBNAIL) && listener(),
  )
  for (const type of ['load', 'error'])
    document.addEventListener(type, onEvent, { capture: true, signal: scope.signal })
}
