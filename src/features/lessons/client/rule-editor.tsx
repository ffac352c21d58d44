import { useRef, type FormEvent, type ReactNode } from 'react'
import { ErrorLine } from '../../../client/controls.tsx'
import { useDraft } from '../../../client/drafts.ts'
import { onEscape } from '../../../client/escape.ts'
import { useSay } from '../../../client/language.ts'
import { useOutcome } from '../../../client/outcome.ts'
import type { Reply } from '../../../client/request.ts'

interface RuleEditorProps {
  draftKey: string
  /** Undefined for a new rule. */
  initial?: string
  save: (text: string) => Promise<Reply<object>>
  onClose?: () => void
}

export function RuleEditor({ draftKey, initial, save, onClose }: RuleEditorProps): ReactNode {
  const say = useSay()
  const [text = initial ?? '', setText] = useDraft(draftKey, initial)
  const box = useRef<HTMLInputElement>(null)
  const [error, setError] = useOutcome()

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault()
    const reply = await save(text)
    setError(reply.ok ? undefined : reply.error)
    if (!reply.ok) return
    // The next rule may have been begun meanwhile.
    if (box.current?.value === text) setText(undefined)
    onClose?.()
  }

  return (
    <form
      className="tandem-rule-editor"
      onSubmit={(event) => void submit(event)}
      onKeyDown={(event) => onEscape(event, onClose)}
    >
      <input
        ref={box}
        className="tandem-input"
        autoFocus={initial !== undefined}
        aria-label={say(
          initial === undefined ? { en: 'New rule', zh: '新规则' } : { en: 'Rule', zh: '规则' },
        )}
        placeholder={say({
          en: 'A rule for this project, such as “always use pnpm”',
          zh: '为这个项目添加规则，例如“以后都用 pnpm”',
        })}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {onClose && (
        <button type="button" className="tandem-button" onClick={() => (setText(undefined), onClose())}>
          {say({ en: 'Cancel', zh: '取消' })}
        </button>
      )}
      <button type="submit" className="tandem-button" disabled={text.trim() === ''}>
        {say(initial === undefined ? { en: 'Add', zh: '添加' } : { en: 'Save', zh: '保存' })}
      </button>
      <ErrorLine>{error}</ErrorLine>
    </form>
  )
}
