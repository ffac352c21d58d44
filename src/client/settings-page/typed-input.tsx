import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import type { Control } from '../../core/http/contract.ts'
import { textFor, valueFor } from './typed-value.ts'

/** What was in each box when the page closed, so that a refused entry is still there, with its reason, next time. */
const unsaved = new Map<string, { text: string; over: string } | undefined>()

interface TypedInputProps {
  id: string
  /** The setting's full key. */
  name: string
  control: Control
  value: unknown
  invalid: boolean
  onCommit: (value: unknown) => void
  onRevert: () => void
}

/** A box that saves on Enter or when it is left. A refused entry stays in it, to be corrected. */
export function TypedInput({
  id,
  name,
  control,
  value,
  invalid,
  onCommit,
  onRevert,
}: TypedInputProps): ReactNode {
  const saved = textFor(control, value)
  const [draft, setDraft] = useState(unsaved.get(name))
  // A draft is dropped once the saved value moves on, be it through this box or through an editor.
  if (draft && draft.over !== saved) setDraft(undefined)
  const text = draft?.text ?? saved

  function commit(): void {
    if (!draft) return
    const typed = valueFor(control, draft.text)
    if (textFor(control, typed) !== saved) return onCommit(typed)
    setDraft(undefined)
    onRevert()
  }

  // Escape closes dsh's dialog without a blur.
  const latestCommit = useRef(commit)
  useEffect(() => {
    latestCommit.current = commit
    unsaved.set(name, draft)
  })
  useEffect(() => {
    latestCommit.current()
    return () => latestCommit.current()
  }, [])

  const props = {
    id,
    className: 'tandem-input',
    value: text,
    spellCheck: false,
    'aria-invalid': invalid,
    'aria-describedby': `${id}-hint`,
    onChange: (event: { target: { value: string } }) => setDraft({ text: event.target.value, over: saved }),
    onBlur: commit,
  }
  if (control.kind === 'lines' || control.kind === 'json' || (control.kind === 'text' && control.multiline)) {
    return <textarea {...props} rows={Math.min(Math.max(text.split('\n').length, 2), 10)} />
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && !event.nativeEvent.isComposing) commit()
  }
  return <input {...props} inputMode={control.kind === 'number' ? 'numeric' : 'text'} onKeyDown={onKeyDown} />
}
