import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { ErrorLine } from '../../../client/controls.tsx'
import { useDraft } from '../../../client/drafts.ts'
import { useSay } from '../../../client/language.ts'
import { Masked, MaskedPreview } from '../../../client/masked.tsx'
import { NoteButtons, useNoteBox } from '../../../client/note-box.tsx'
import { useOutcome } from '../../../client/outcome.ts'
import { request } from '../../../client/request.ts'
import { isOnLine, quoteOf, type DiffLine, type SavedNote } from './line-quotes.ts'

const LABEL = { en: 'Write a note on this line', zh: '给这一行写批注' }
const STEPS: Partial<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 }

interface LineNoteProps extends DiffLine {
  session: string
}

/** Tab stops once in each hunk, and the arrows go from line to line. */
function moveByArrow(event: KeyboardEvent<HTMLElement>): void {
  const step = STEPS[event.key]
  if (!step) return
  event.preventDefault()
  const diff = event.currentTarget.closest('.tandem-diff')
  const all = [...(diff?.querySelectorAll<HTMLElement>('.tandem-line-note') ?? [])]
  all[all.indexOf(event.currentTarget) + step]?.focus()
}

function LineEditor({ onClose, ...props }: LineNoteProps & { onClose: () => void }): ReactNode {
  const say = useSay()
  const [error, setError] = useOutcome()
  const [{ session }, quotes] = [props, quoteOf(props)]
  const quote = say(quotes)
  const [text = '', setDraft] = useDraft(`line.${session}.${quotes.en}`)
  const finish = (): void => (setDraft(undefined), onClose())
  const { box, onKeyDown, submit } = useNoteBox(async () => {
    const reply = await request('/notes', 'POST', { session, quote, text })
    if (reply.ok) finish()
    else setError(reply.error)
  }, onClose)

  return (
    <div className="tandem-line-editor" onKeyDown={onKeyDown}>
      <textarea
        ref={box}
        className="tandem-input"
        aria-label={say(LABEL)}
        value={text}
        onChange={({ target }) => setDraft(target.value)}
      />
      <NoteButtons
        text={text}
        saveLabel={{ en: 'Save note', zh: '保存批注' }}
        onCancel={finish}
        onSave={submit}
      />
      <MaskedPreview quote={quote} text={text} />
      <ErrorLine>{error}</ErrorLine>
    </div>
  )
}

/** The button beside a line, and the box that it opens. The note is one of Notes', and `due` are those yet to be sent. */
export function LineNote({ due, ...props }: LineNoteProps & { due: SavedNote[] }): ReactNode {
  const { lines, index } = props
  const say = useSay()
  const button = useRef<HTMLButtonElement>(null)
  const [isOpen, setOpen] = useState(false)
  const saved = due.filter((note) => isOnLine(props, note))

  function close(): void {
    setOpen(false)
    button.current?.focus()
  }

  return (
    <>
      <button
        ref={button}
        type="button"
        className="tandem-link tandem-line-note"
        aria-label={say(LABEL)}
        aria-description={lines[index]}
        title={say(LABEL)}
        tabIndex={lines[index - 1]?.startsWith('@@') ? 0 : -1}
        onKeyDown={moveByArrow}
        onClick={() => setOpen(true)}
      >
        +
      </button>
      {isOpen && <LineEditor {...props} onClose={close} />}
      {saved.map(({ id, text, masked }) => (
        <div key={id} className="tandem-line-editor" role="status">
          {say({ en: `Goes with your next message: ${text}`, zh: `将随你的下一条消息发送：${text}` })}
          <Masked>{masked}</Masked>
        </div>
      ))}
    </>
  )
}
