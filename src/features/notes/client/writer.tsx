import { useEffect, type ReactNode } from 'react'
import { Icon } from '../../../client/controls.tsx'
import { focusComposer } from '../../../client/dsh/composer.ts'
import type { SessionProps } from '../../../client/dsh/page.tsx'
import { Floating } from '../../../client/floating.tsx'
import { useSay } from '../../../client/language.ts'
import { request } from '../../../client/request.ts'
import { useValue } from '../../../client/value.ts'
import { Editor } from './editor.tsx'
import { NoteList, Quote } from './list.tsx'
import { selectedSubject, useSelectedSubject } from './selection.ts'
import { loaded, NOTE_ICON, writing, type NoteTarget } from './state.ts'

const close = (): void => writing.set(undefined)

function Offer({ subject }: { subject: NoteTarget }): ReactNode {
  const say = useSay()
  return (
    <Floating className="tandem-note-offer" anchor={subject.anchor}>
      <button
        type="button"
        className="tandem-tool"
        title="Alt+N"
        aria-keyshortcuts="Alt+N"
        // A press would otherwise clear the selection, and this button with it.
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => writing.set(subject)}
      >
        <Icon path={NOTE_ICON} />
        {say({ en: 'Add a note', zh: '添加批注' })}
      </button>
    </Floating>
  )
}

function Box({ sessionId: session, subject }: SessionProps & { subject: NoteTarget }): ReactNode {
  const say = useSay()
  const { messageId, quote, anchor, opener } = subject
  const earlier = useValue(loaded).filter((note) => opener && note.messageId === messageId)
  const draftKey = `${session}/${quote}`

  function onClose(): void {
    close()
    if (opener) opener.focus()
    else focusComposer()
  }

  return (
    <Floating
      role="dialog"
      aria-label={say({ en: 'Write a note', zh: '写批注' })}
      className="tandem-note-box"
      anchor={anchor}
      opener={opener}
      onDismiss={opener ? close : onClose}
    >
      {earlier.length > 0 && <NoteList notes={earlier} />}
      <Quote>{quote}</Quote>
      <Editor
        key={draftKey}
        draftKey={draftKey}
        quote={quote}
        save={(input) => request('/notes', 'POST', { session, messageId, quote, ...input })}
        onClose={onClose}
      />
    </Floating>
  )
}

/** Offers a note on text that is selected in a reply, and holds the box in which any new note is written. */
export function Writer({ sessionId }: SessionProps): ReactNode {
  const [selected, subject] = [useSelectedSubject(), useValue(writing)]

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const found =
        event.altKey && !event.ctrlKey && !event.metaKey && event.code === 'KeyN' && selectedSubject()
      if (!found) return
      event.preventDefault()
      writing.set(found)
    }
    addEventListener('keydown', onKeyDown)
    return () => {
      removeEventListener('keydown', onKeyDown)
      close()
    }
  }, [])

  return subject ? <Box sessionId={sessionId} subject={subject} /> : selected && <Offer subject={selected} />
}
