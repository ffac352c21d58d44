import { useEffect, useRef, type KeyboardEvent, type ReactNode, type RefObject } from 'react'
import type { Localized } from '../core/text/language.ts'
import { onEscape } from './escape.ts'
import { useSay } from './language.ts'

/** What Safari reports for the key that ends an input method's composition. */
const COMPOSING_KEY_CODE = 229

interface NoteBox {
  box: RefObject<HTMLTextAreaElement>
  /** For the element around the box and its buttons. */
  onKeyDown: (event: KeyboardEvent) => void
  /** Does nothing while the box is empty, or while it is being saved. */
  submit: () => Promise<void>
}

/** A box for a note. It opens in view, with the cursor after its text. Enter saves, Shift+Enter adds a line, and Escape closes. */
export function useNoteBox(save: () => Promise<void>, close: () => void): NoteBox {
  const box = useRef<HTMLTextAreaElement>(null)
  const isSaving = useRef(false)

  useEffect(() => {
    box.current?.focus({ preventScroll: true })
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length)
    box.current?.parentElement?.scrollIntoView({ block: 'nearest' })
  }, [])

  async function submit(): Promise<void> {
    if (!box.current?.value.trim() || isSaving.current) return
    isSaving.current = true
    await save()
    isSaving.current = false
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || event.keyCode === COMPOSING_KEY_CODE) return
    onEscape(event, close)
    if (event.key !== 'Enter' || event.shiftKey || event.target !== box.current) return
    event.preventDefault()
    event.stopPropagation()
    void submit()
  }

  return { box, onKeyDown, submit }
}

interface NoteButtonsProps {
  text: string
  saveLabel: Localized
  onCancel: () => void
  onSave: () => Promise<void>
}

export function NoteButtons({ text, saveLabel, onCancel, onSave }: NoteButtonsProps): ReactNode {
  const say = useSay()
  return (
    <>
      <button type="button" className="tandem-button" onClick={onCancel}>
        {say({ en: 'Cancel', zh: '取消' })}
      </button>
      <button
        type="button"
        className="tandem-button"
        data-primary
        disabled={text.trim() === ''}
        onClick={() => void onSave()}
      >
        {say(saveLabel)}
      </button>
    </>
  )
}
