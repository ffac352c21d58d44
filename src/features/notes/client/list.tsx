import { useRef, useState, type ReactNode } from 'react'
import { BIN, IconButton, PENCIL } from '../../../client/controls.tsx'
import { useSay } from '../../../client/language.ts'
import { Masked } from '../../../client/masked.tsx'
import { request } from '../../../client/request.ts'
import { deleted, remove } from '../../../client/undo.tsx'
import type { Localized } from '../../../core/text/language.ts'
import { isDue, type Note } from '../contract.ts'
import { Editor } from './editor.tsx'

function standingOf(note: Note): Localized {
  if (note.sent) return { en: 'Sent', zh: '已发送' }
  return note.private ? { en: 'Private', zh: '仅自己可见' } : { en: 'To send', zh: '待发送' }
}

export function Quote({ children }: { children: string }): ReactNode {
  return (
    children && (
      <blockquote className="tandem-note-quote" title={children}>
        {children}
      </blockquote>
    )
  )
}

function Entry({ note, keepFocus }: { note: Note; keepFocus: () => void }): ReactNode {
  const say = useSay()
  const [isEditing, setEditing] = useState(false)
  const path = `/notes/${note.id}`

  function onClose(): void {
    keepFocus()
    setEditing(false)
  }

  return (
    <li className="tandem-note">
      <Quote>{note.quote}</Quote>
      {isEditing && note.sent && (
        <p className="tandem-hint">
          {say({ en: 'The agent already has this note.', zh: '智能体已经收到这条批注。' })}
        </p>
      )}
      {isEditing ? (
        <Editor
          draftKey={path}
          quote={note.quote}
          initial={note}
          save={(input) => request(path, 'PATCH', input)}
          onClose={onClose}
          onPrivate={() => void request(path, 'PATCH', { private: true })}
        />
      ) : (
        <div className="tandem-note-row">
          <p>{note.text}</p>
          <small data-due={isDue(note)}>{say(standingOf(note))}</small>
          <IconButton
            label={say({ en: 'Edit the note', zh: '编辑批注' })}
            icon={PENCIL}
            onClick={() => setEditing(true)}
          />
          <IconButton
            label={say({ en: 'Delete the note', zh: '删除批注' })}
            icon={BIN}
            onClick={() => (keepFocus(), void remove(deleted(note.text), path))}
          />
        </div>
      )}
      {!isEditing && <Masked>{note.masked}</Masked>}
    </li>
  )
}

export function NoteList({ notes }: { notes: readonly Note[] }): ReactNode {
  const list = useRef<HTMLUListElement>(null)
  // A control that goes away would take the keyboard's place with it.
  const keepFocus = (): void => list.current?.focus({ preventScroll: true })
  return (
    <ul ref={list} className="tandem-note-list" tabIndex={-1}>
      {notes.map((note) => (
        <Entry key={note.id} note={note} keepFocus={keepFocus} />
      ))}
    </ul>
  )
}
