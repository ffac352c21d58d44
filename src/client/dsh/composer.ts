// dsh's message box. It offers no hook for what is pasted or sent, so its events are caught on their way to it.

import { pause, type Scope } from '../../core/runtime/scope.ts'

export const CARD = '[data-composer-card]'
/** Newer hosts rename the button while a turn runs. */
const SEND_LABELS = ['Send message', 'Queue message', 'Steer message', '发送消息', '排队发送', '插话发送']
const SEND_BUTTON = SEND_LABELS.map((label) => `${CARD} button[aria-label='${label}']`).join()

export interface Composer {
  setDraft: (text: string) => void
  submit: () => void
}

export interface ComposerProps {
  sessionId: string
  composer: Composer
}

/** Gives dsh the event after all: whole, or without its images. */
export type HandBack = (what: 'all' | 'the-rest') => void

const messageBox = (): HTMLElement | null =>
  document.querySelector(`${CARD} :is(textarea, [contenteditable=true])`)

export const focusComposer = (): void => messageBox()?.focus()

const handedBack = new WeakSet<Event>()

/** dsh has its own way with any other kind, such as an SVG. Many systems give a phone's photo no type. */
const isImage = ({ type, name }: File): boolean =>
  /^image\/(?:a?png|jpeg|webp|gif|hei[cf]|avif|bmp|tiff)$/.test(type) ||
  /\.(?:hei[cf]|avif|bmp|tiff?)$/i.test(name)
/** A copy would turn it into an empty file, so such an event is left to dsh. */
const hasFolder = ({ items }: DataTransfer): boolean =>
  [...items].some((item) => item.webkitGetAsEntry()?.isDirectory)
const isInComposer = ({ target }: Event): boolean =>
  target instanceof Element && target.closest(CARD) !== null

/** A copy, since a browser empties the real one when its event is over. */
function copyOf(data: DataTransfer, keeps: (file: File) => boolean): DataTransfer {
  const copy = new DataTransfer()
  for (const type of data.types) if (type !== 'Files') copy.setData(type, data.getData(type))
  for (const file of data.files) if (keeps(file)) copy.items.add(file)
  return copy
}

export function catchImages(scope: Scope, onImages: (images: File[], handBack: HandBack) => unknown): void {
  function intercept(event: Event, data: DataTransfer | null, field: string, twin: () => Event): void {
    const images = [...(data?.files ?? [])].filter(isImage)
    if (!data || images.length === 0 || handedBack.has(event) || hasFolder(data)) return
    event.preventDefault()
    event.stopPropagation()
    const { target } = event
    const copies = { all: copyOf(data, () => true), 'the-rest': copyOf(data, (file) => !isImage(file)) }
    scope.run(() =>
      onImages(images, (what) => {
        // Set by hand, because Firefox's constructor drops it.
        const again = Object.defineProperty(twin(), field, { value: copies[what] })
        handedBack.add(again)
        target?.dispatchEvent(again)
      }),
    )
  }

  const options = { capture: true, signal: scope.signal }
  const init = { bubbles: true, cancelable: true }
  addEventListener(
    'paste',
    scope.guard(
      (event) =>
        isInComposer(event) &&
        intercept(event, event.clipboardData, 'clipboardData', () => new ClipboardEvent('paste', init)),
    ),
    options,
  )
  addEventListener(
    'drop',
    scope.guard((event) => {
      intercept(event, event.dataTransfer, 'dataTransfer', () => new DragEvent('drop', init))
      // This takes down dsh's "drop here" veil.
      if (event.cancelBubble) dispatchEvent(new Event('dragend'))
    }),
    options,
  )
}

interface Sending {
  /** Whether Enter or the Send button has to wait for `prepare`. */
  isNeeded: (isEmpty: boolean) => boolean
  /** Returns the text to send from an empty box, which dsh would ignore. */
  prepare: (isEmpty: boolean) => Promise<string | undefined>
  /** Enter or the Send button goes to dsh without waiting. */
  onPassed: () => void
}

function isBoxEmpty(): boolean {
  const box = messageBox()
  return (box instanceof HTMLTextAreaElement ? box.value : (box?.textContent ?? '')).trim() === ''
}

/** Says whether it did. */
export function sendIfEmpty(composer: Composer, text: string): boolean {
  if (!isBoxEmpty()) return false
  composer.setDraft(text)
  composer.submit()
  return true
}

/** dsh disables Send beside an empty box, since it does not know of what waits with us. */
export function keepSendEnabled(scope: Scope): void {
  const button = (): HTMLButtonElement | null => document.querySelector(SEND_BUTTON)
  const enable = (): unknown => messageBox() && isBoxEmpty() && button()?.removeAttribute('disabled')
  const observer = new MutationObserver(scope.guard(enable))
  const card = document.querySelector(CARD)
  if (card)
    observer.observe(card, { subtree: true, childList: true, attributeFilter: ['disabled', 'aria-label'] })
  scope.defer(() => (observer.disconnect(), isBoxEmpty() && button()?.setAttribute('disabled', '')))
  enable()
}

export function watchSending(
  scope: Scope,
  composer: Composer,
  { isNeeded, prepare, onPassed }: Sending,
): void {
  let isWaiting = false

  /** dsh gets the same key or click afterwards, since it decides between queueing and steering by that. */
  async function hold(event: Event, twin: Event, target: () => EventTarget | null): Promise<void> {
    if (handedBack.has(event)) return
    if (!isWaiting && !isNeeded(isBoxEmpty())) return onPassed()
    event.preventDefault()
    event.stopPropagation()
    if (isWaiting || (event instanceof KeyboardEvent && event.repeat)) return
    isWaiting = true
    const text = await prepare(isBoxEmpty()).finally(() => (isWaiting = false))
    // dsh draws, and so takes in, what was handed to it meanwhile.
    await pause(0, scope.signal)
    if (scope.closed) return
    if (text && sendIfEmpty(composer, text)) return
    handedBack.add(twin)
    target()?.dispatchEvent(twin)
  }

  const options = { capture: true, signal: scope.signal }
  addEventListener(
    'click',
    scope.guard(
      (event) =>
        event.target instanceof Element &&
        event.target.closest(SEND_BUTTON) &&
        hold(event, new MouseEvent('click', event), () => document.querySelector(SEND_BUTTON)),
    ),
    options,
  )
  addEventListener(
    'keydown',
    scope.guard((event) => {
      const isEnter = event.key === 'Enter' && !event.shiftKey && !event.isComposing
      return (
        isEnter &&
        event.target === messageBox() &&
        hold(event, new KeyboardEvent('keydown', event), messageBox)
      )
    }),
    options,
  )
}
