import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { Chevron, Icon } from '../../../client/controls.tsx'
import type { SessionProps } from '../../../client/dsh/page.tsx'
import { useSay } from '../../../client/language.ts'
import { useRemote } from '../../../client/remote.ts'
import { countOf, type Localized } from '../../../core/text/language.ts'
import { isDue, type NotesReply } from '../contract.ts'
import { NoteList } from './list.tsx'
import { loaded, NOTE_ICON } from './state.ts'

const labelOf = (due: number, all: number): Localized =>
  due > 0
    ? { en: `${countOf(due, 'note')} to send`, zh: `${due} 条批注待发` }
    : { en: countOf(all, 'note'), zh: `${all} 条批注` }

export function Chip({ sessionId }: SessionProps): ReactNode {
  const say = useSay()
  const notes = useRemote<NotesReply>(`/notes?session=${encodeURIComponent(sessionId)}`, `notes/${sessionId}`)
    .data?.notes
  const [isOpen, setOpen] = useState(false)
  const button = useRef<HTMLButtonElement>(null)
  useEffect(() => loaded.set(notes ?? []), [notes])
  if (!notes?.length) return null
  const due = notes.filter(isDue)

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !isOpen || event.nativeEvent.isComposing) return
    event.stopPropagation()
    setOpen(false)
    button.current?.focus()
  }

  return (
    <section
      className="tandem-dock tandem-notes"
      aria-label={say({ en: 'Your notes', zh: '你的批注' })}
      onKeyDown={onKeyDown}
    >
      <button
        ref={button}
        type="button"
        className="tandem-chip"
        data-tone={due.length > 0 ? 'busy' : 'idle'}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <Icon path={NOTE_ICON} />
        <span aria-live="polite">{say(labelOf(due.length, notes.length))}</span>
        <Chevron open={!isOpen} />
      </button>
      {isOpen && <NoteList notes={[...due, ...notes.filter((note) => !isDue(note)).toReversed()]} />}
    </section>
  )
}
