import { useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react'
import type { Control } from '../../core/http/contract.ts'
import { createScope } from '../../core/runtime/scope.ts'
import { useDelay } from '../delay.ts'
import { useDraft } from '../drafts.ts'
import { useLanguage } from '../language.ts'
import { saveOnLeaving } from '../request.ts'
import { afterClick } from '../slips.ts'
import { offerUndo } from '../undo.tsx'
import type { Save } from './save.ts'
import { textFor, valueFor } from './typed-value.ts'
import { useBox } from './unsaved.ts'

/** Prose is saved after a pause this long. Half a number or half a path would be a wrong value. */
const PAUSE_MS = 700
/** A refusal that has been on show this long has been seen. */
const SEEN_MS = 1500
const RETRY_MS = 2000

const REPLACED = { en: 'That replaced text which was not saved', zh: '这替换了尚未保存的内容' }

interface TypedInputProps {
  id: string
  /** The setting's full key. */
  name: string
  control: Control
  value: unknown
  saving: Save
}

/** The last text that was sent to the host. */
interface Attempt {
  text: string
  json: string
  isTaken: Promise<boolean>
  wasTaken?: boolean
  /** From when its refusal counts as seen. */
  seenAt: number
}

/** A box that saves on Enter, and when it or the page is left. A refused entry stays in it, to be corrected. */
export function TypedInput({ id, name, control, value, saving }: TypedInputProps): ReactNode {
  const [language, saved] = [useLanguage(), JSON.stringify(value)]
  const [draft, setDraft] = useDraft(`setting.${name}`, saved)
  const element = useRef<HTMLInputElement & HTMLTextAreaElement>(null)
  const attempt = useRef<Attempt>(undefined)
  const isProse = control.kind === 'text' && control.multiline
  const text = draft ?? textFor(control, value, language)

  function commit(): Promise<boolean> {
    const typed = valueFor(control, text, value)
    const json = JSON.stringify(typed)
    if (draft === undefined) return Promise.resolve(true)
    if (attempt.current?.text === draft) return attempt.current.isTaken
    if (json === saved && !attempt.current) {
      setDraft(undefined)
      saving.clearError()
      return Promise.resolve(true)
    }
    const own: Attempt = { text: draft, json, isTaken: saving.send(typed), seenAt: Infinity }
    attempt.current = own
    return own.isTaken.then((isTaken) => {
      own.wasTaken = isTaken
      own.seenAt = isTaken ? 0 : Date.now() + SEEN_MS
      if (isTaken && json === saved) latest.current.follow()
      return isTaken
    })
  }

  function resend(): void {
    if (attempt.current) attempt.current.isTaken = saving.send(JSON.parse(attempt.current.json))
  }

  function rewordRefusal(): void {
    if (attempt.current?.wasTaken === false && attempt.current.text === draft) resend()
  }

  /** The saved value has moved on. Only what was typed since our own save is still a draft. */
  function follow(): void {
    const own = attempt.current?.json === saved ? attempt.current : undefined
    setDraft(own && own.text !== draft ? draft : undefined)
    if (!own) saving.clearError()
    const isStored = attempt.current?.wasTaken && attempt.current.text === draft
    if (!own && isProse && draft && !isStored)
      offerUndo(REPLACED, async () => (setDraft(draft), { ok: true }))
    attempt.current = undefined
  }

  useBox(name, {
    isUnsettled: () =>
      draft !== undefined && (attempt.current?.text !== draft || Date.now() < attempt.current.seenAt),
    async settle() {
      if (await commit()) return true
      if (attempt.current) attempt.current.seenAt = 0
      element.current?.focus()
      element.current?.scrollIntoView({ block: 'center' })
      return false
    },
  })

  const latest = useRef({ commit, follow, rewordRefusal, saved })
  useEffect(() => {
    if (latest.current.saved !== saved) follow()
    latest.current = { commit, follow, rewordRefusal, saved }
  })
  useEffect(() => {
    const scope = createScope(console.error)
    const commitNow = (): void => void latest.current.commit()
    commitNow()
    saveOnLeaving(scope.signal, commitNow)
    return () => (commitNow(), void scope.close())
  }, [])
  useDelay(isProse ? draft : undefined, PAUSE_MS, commit)
  useDelay(saving.unreached, RETRY_MS, resend)
  // The host has worded the refusal, so it is asked again in a new language.
  useEffect(() => latest.current.rewordRefusal(), [language])

  const props = {
    id,
    ref: element,
    className: 'tandem-input',
    value: text,
    spellCheck: false,
    'aria-invalid': saving.error !== undefined,
    'aria-describedby': `${id}-hint`,
    onChange: (event: { target: { value: string } }) => setDraft(event.target.value),
    onBlur: () => void afterClick().then(() => latest.current.commit()),
  }
  if (isProse || ['lines', 'pairs', 'json'].includes(control.kind))
    return <textarea {...props} rows={Math.min(Math.max(text.split('\n').length, 2), 10)} />
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return
    // A refusal may have had a passing cause.
    attempt.current = undefined
    void commit()
  }
  return <input {...props} inputMode={control.kind === 'number' ? 'numeric' : 'text'} onKeyDown={onKeyDown} />
}
