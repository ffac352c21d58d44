import { useState, type ReactNode } from 'react'
import { ErrorLine } from '../../../client/controls.tsx'
import { useDraft } from '../../../client/drafts.ts'
import { useSay } from '../../../client/language.ts'
import { MaskedPreview } from '../../../client/masked.tsx'
import { NoteButtons, useNoteBox } from '../../../client/note-box.tsx'
import { useOutcome } from '../../../client/outcome.ts'
import type { Reply } from '../../../client/request.ts'
import type { NoteInput } from '../contract.ts'

interface EditorProps {
  draftKey: string
  quote: string
  initial?: NoteInput
  /** It gets only what the person has changed, so that a change made elsewhere stays. */
  save: (changes: Partial<NoteInput>) => Promise<Reply<object>>
  onClose: () => void
  /** Called as "Keep private" is ticked, which must not wait for Save: a message could take the note meanwhile. */
  onPrivate?: () => void
}

export function Editor({
  draftKey,
  quote,
  initial = { text: '', private: false },
  save,
  onClose,
  onPrivate,
}: EditorProps): ReactNode {
  const say = useSay()
  const [changes, setChanges] = useDraft<Partial<NoteInput>>(
    `note.${draftKey}`,
    JSON.stringify([initial.text, initial.private]),
  )
  const [openedWith] = useState(initial.text)
  const [error, setError] = useOutcome()
  const input = { ...initial, ...changes }

  const change = (part: Partial<NoteInput>): void => setChanges({ ...changes, ...part })

  function discard(): void {
    setChanges(undefined)
    onClose()
  }

  const { box, onKeyDown, submit } = useNoteBox(async () => {
    const reply = await save(changes ?? {})
    if (reply.ok) discard()
    else setError(reply.error)
  }, onClose)

  return (
    <div className="tandem-note-editor" onKeyDown={onKeyDown}>
      <textarea
        ref={box}
        className="tandem-input"
        rows={3}
        aria-label={say({ en: 'Note', zh: '批注' })}
        placeholder={say(
          input.private
            ? { en: 'Only you will see this.', zh: '这条批注只有你能看到。' }
            : {
                en: 'The agent gets this with your next message.',
                zh: '智能体会随你的下一条消息收到这条批注。',
              },
        )}
        value={input.text}
        onChange={({ target }) => change({ text: target.value })}
      />
      {changes?.text !== undefined && ![openedWith, changes.text.trim()].includes(initial.text) && (
        <p role="status" className="tandem-hint">
          {say({
            en: `Meanwhile it was changed elsewhere to: ${initial.text}`,
            zh: `这条批注刚在别处被改成了：${initial.text}`,
          })}
        </p>
      )}
      {!input.private && <MaskedPreview quote={quote} text={input.text} />}
      <ErrorLine>{error}</ErrorLine>
      <div className="tandem-note-buttons">
        <label>
          <input
            type="checkbox"
            checked={input.private}
            onChange={({ target }) => {
              change({ private: target.checked })
              if (target.checked) onPrivate?.()
            }}
          />
          {say({ en: 'Keep private', zh: '仅自己可见' })}
        </label>
        <NoteButtons
          text={input.text}
          saveLabel={{ en: 'Save', zh: '保存' }}
          onCancel={discard}
          onSave={submit}
        />
      </div>
    </div>
  )
}
