import { useState, type ReactNode } from 'react'
import { ErrorLine } from '../../../client/controls.tsx'
import { useDraft } from '../../../client/drafts.ts'
import { useSay } from '../../../client/language.ts'
import { MaskedPreview } from '../../../client/masked.tsx'
import { useOutcome } from '../../../client/outcome.ts'
import { request } from '../../../client/request.ts'

/** Where a line of a diff is in its file: after the change, or for a removed line before it. */
function placeOf(lines: string[], index: number): string {
  const start = lines.findLastIndex((line, at) => at < index && line.startsWith('@@'))
  const [, old, fresh] = /^@@ -(\d+),\d+ \+(\d+)/.exec(lines[start] ?? '') ?? []
  const isRemoved = lines[index]?.startsWith('-')
  const [other, otherWord] = isRemoved ? ['+', 'added'] : ['-', 'removed']
  const above = lines.slice(start + 1, index).reduce((count, line) => {
    const cut = /^\[(\d+) more/.exec(line)?.[1]
    return count + (line.startsWith(other) || (cut && line.includes(otherWord)) ? 0 : Number(cut ?? 1))
  }, 0)
  return isRemoved ? `removed line ${Number(old) + above}` : `line ${Number(fresh) + above}`
}

interface LineNoteProps {
  session: string
  name: string
  lines: string[]
  index: number
}

/** The button beside a line, and the box that it opens. The note is one of Notes'. */
export function LineNote({ session, name, lines, index }: LineNoteProps): ReactNode {
  const say = useSay()
  const [isOpen, setOpen] = useState(false)
  const [draft = '', setDraft] = useDraft(`line.${session}.${name}.${lines[index]}`)
  const [result = {}, setResult] = useOutcome<{ error?: string; saved?: string }>()
  const quote = (): string => `${name}, ${placeOf(lines, index)}:\n${lines[index]?.slice(1)}`
  const close = (): void => (setDraft(undefined), setOpen(false))
  const label = say({ en: 'Write a note on this line', zh: '给这一行写批注' })

  async function save(): Promise<void> {
    const reply = await request('/notes', 'POST', { session, quote: quote(), text: draft })
    setResult(reply.ok ? { saved: draft } : { error: reply.error })
    if (reply.ok) close()
  }

  return (
    <>
      <button
        type="button"
        className="tandem-link tandem-line-note"
        aria-label={label}
        title={label}
        onClick={() => setOpen(true)}
      >
        +
      </button>
      {isOpen && (
        <div className="tandem-line-editor">
          <textarea
            className="tandem-input"
            autoFocus
            aria-label={label}
            value={draft}
            onChange={({ target }) => setDraft(target.value)}
          />
          <button type="button" className="tandem-button" onClick={close}>
            {say({ en: 'Cancel', zh: '取消' })}
          </button>
          <button
            type="button"
            className="tandem-button"
            data-primary
            disabled={draft.trim() === ''}
            onClick={() => void save()}
          >
            {say({ en: 'Save note', zh: '保存批注' })}
          </button>
          <MaskedPreview quote={quote()} text={draft} />
          <ErrorLine>{result.error}</ErrorLine>
        </div>
      )}
      {result.saved !== undefined && (
        <div className="tandem-line-editor" role="status">
          {say({
            en: `Goes with your next message: ${result.saved}`,
            zh: `将随你的下一条消息发送：${result.saved}`,
          })}
        </div>
      )}
    </>
  )
}
