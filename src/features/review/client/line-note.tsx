import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { ErrorLine } from '../../../client/controls.tsx'
import { useDraft } from '../../../client/drafts.ts'
import { useSay } from '../../../client/language.ts'
import { Masked, MaskedPreview } from '../../../client/masked.tsx'
import { NoteButtons, useNoteBox } from '../../../client/note-box.tsx'
import { useOutcome } from '../../../client/outcome.ts'
import { request } from '../../../client/request.ts'
import type { Localized } from '../../../core/text/language.ts'

const LABEL = { en: 'Write a note on this line', zh: '给这一行写批注' }
const STEPS: Partial<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 }

/** Where a line of a diff is in its file: after the change, or for a removed line before it. */
function placeOf(lines: string[], index: number): Localized {
  const start = lines.findLastIndex((line, at) => at < index && line.startsWith('@@'))
  const [, old, fresh] = /^@@ -(\d+),\d+ \+(\d+)/.exec(lines[start] ?? '') ?? []
  const isRemoved = lines[index]?.startsWith('-')
  const [other, otherWord] = isRemoved ? ['+', 'added'] : ['-', 'removed']
  const above = lines.slice(start + 1, index).reduce((count, line) => {
    const cut = /^\[(\d+) more/.exec(line)?.[1]
    return count + (line.startsWith(other) || (cut && line.includes(otherWord)) ? 0 : Number(cut ?? 1))
  }, 0)
  const number = Number(isRemoved ? old : fresh) + above
  return isRemoved
    ? { en: `, removed line ${number}:`, zh: `，已删除的第 ${number} 行：` }
    : { en: `, line ${number}:`, zh: `，第 ${number} 行：` }
}

interface LineNoteProps {
  session: string
  name: string
  lines: string[]
  index: number
}

interface SavedNote {
  text: string
  masked?: string | undefined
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

/** `onClose` gets the note if one was saved. */
function LineEditor({
  session,
  name,
  lines,
  index,
  onClose,
}: LineNoteProps & { onClose: (saved?: SavedNote) => void }): ReactNode {
  const say = useSay()
  const [error, setError] = useOutcome()
  const place = placeOf(lines, index)
  const quoteWith = (where: string): string => `${name}${where}\n${lines[index]?.slice(1)}`
  const quote = quoteWith(say(place))
  const [text = '', setDraft] = useDraft(`line.${session}.${quoteWith(place.en)}`)
  const finish = (saved?: SavedNote): void => (setDraft(undefined), onClose(saved))
  const { box, onKeyDown, submit } = useNoteBox(async () => {
    const reply = await request<Pick<SavedNote, 'masked'>>('/notes', 'POST', { session, quote, text })
    if (reply.ok) finish({ text, masked: reply.masked })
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
        onCancel={() => finish()}
        onSave={submit}
      />
      <MaskedPreview quote={quote} text={text} />
      <ErrorLine>{error}</ErrorLine>
    </div>
  )
}

/** The button beside a line, and the box that it opens. The note is one of Notes'. */
export function LineNote(props: LineNoteProps): ReactNode {
  const { lines, index } = props
  const say = useSay()
  const button = useRef<HTMLButtonElement>(null)
  const [isOpen, setOpen] = useState(false)
  const [saved, setSaved] = useState<SavedNote[]>([])

  function close(note?: SavedNote): void {
    if (note) setSaved([...saved, note])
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
      {saved.map(({ text, masked }, number) => (
        <div key={number} className="tandem-line-editor" role="status">
          {say({ en: `Goes with your next message: ${text}`, zh: `将随你的下一条消息发送：${text}` })}
          <Masked>{masked}</Masked>
        </div>
      ))}
    </>
  )
}
