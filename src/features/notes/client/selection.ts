import { useEffect, useState } from 'react'
import { actionsAfter, replyAround, replyTextIn } from '../../../client/dsh/replies.ts'
import { QUOTE_MAX_CHARS } from '../contract.ts'
import type { NoteTarget } from './state.ts'

/** The text that is selected, if it begins in a reply. */
export function selectedSubject(): NoteTarget | undefined {
  const selection = getSelection()
  const range = selection && !selection.isCollapsed ? selection.getRangeAt(0) : undefined
  const reply = range && replyAround(range.startContainer)
  const quote = reply && replyTextIn(range).trim()
  if (!range || !quote) return undefined
  const button = actionsAfter(reply)?.querySelector<HTMLElement>('[data-tandem-reply]')
  return {
    messageId: button?.dataset.tandemReply ?? '',
    // One more than is kept, so that the host marks the cut.
    quote: quote.slice(0, QUOTE_MAX_CHARS + 1),
    anchor: range.getBoundingClientRect(),
  }
}

/** The selection once the pointer has let go of it, while it is in view. */
export function useSelectedSubject(): NoteTarget | undefined {
  const [subject, setSubject] = useState<NoteTarget>()
  useEffect(() => {
    const listening = new AbortController()
    const options = { signal: listening.signal, capture: true, passive: true }
    let isDragging = false
    function look(): void {
      const found = isDragging ? undefined : selectedSubject()
      setSubject(found && found.anchor.bottom > 0 && found.anchor.top < innerHeight ? found : undefined)
    }
    function onPointer({ type, target }: Event): void {
      isDragging = type === 'pointerdown' && replyAround(target as Node) !== undefined
      look()
    }
    for (const type of ['selectionchange', 'scroll']) document.addEventListener(type, look, options)
    for (const type of ['pointerdown', 'pointerup', 'pointercancel'])
      document.addEventListener(type, onPointer, options)
    return () => listening.abort()
  }, [])
  return subject
}
