import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { Disclosure, ErrorLine } from '../../../client/controls.tsx'
import { useDraft } from '../../../client/drafts.ts'
import { useSay } from '../../../client/language.ts'
import { useOutcome } from '../../../client/outcome.ts'
import { useRemote } from '../../../client/remote.ts'
import { RequestCard } from '../../../client/request-card.tsx'
import { request } from '../../../client/request.ts'
import { Whale } from '../../../client/whale.tsx'
import { needsYou } from '../../../services/requests/wording.ts'
import { CHAT_MAX_CHARS, type BridgeView } from '../contract.ts'

const TALK = { en: 'Talk to the whale', zh: '和小鲸鱼说话' }

/** The card can be folded, and it scrolls when the request is long. */
function isRequestInView(): boolean {
  const [card, text] = ['', '.tandem-request-text'].map((part) =>
    document.querySelector(`.tandem-corner-request ${part}`)?.getBoundingClientRect(),
  )
  return Boolean(card && text?.height && text.bottom <= card.bottom)
}

interface BoxProps {
  view: BridgeView
  draft: string
  onDraft: (draft: string) => void
  onClose: () => void
}

function Box({ view, draft, onDraft, onClose }: BoxProps): ReactNode {
  const say = useSay()
  const [error, setError] = useOutcome(`${view.session?.id} ${view.waiting?.id}`)
  const isSending = useRef(false)
  // Words are an answer only if they were begun while that request was on show.
  const [begunAt, setBegunAt] = useState<string>()
  const answers = draft === '' ? view.waiting?.id : begunAt

  async function send(): Promise<void> {
    if (isSending.current || !draft.trim()) return
    isSending.current = true
    const reply = await (answers
      ? request('/bridge/answer-in-words', 'POST', { id: answers, text: draft, isInView: isRequestInView() })
      : request('/bridge/chat', 'POST', { text: draft, wait: false }))
    isSending.current = false
    setError(reply.ok ? undefined : reply.error)
    if (reply.ok) onDraft('')
  }

  function onKeyDown({ key, nativeEvent }: KeyboardEvent): void {
    if (nativeEvent.isComposing) return
    if (key === 'Enter') void send()
    if (key === 'Escape') onClose()
  }

  return (
    <div className="tandem-corner-card">
      <input
        className="tandem-input"
        aria-label={say({ en: 'Your message', zh: '你的消息' })}
        placeholder={say(
          answers ? { en: 'Your answer…', zh: '你的回答…' } : { en: 'Say something…', zh: '说点什么…' },
        )}
        maxLength={CHAT_MAX_CHARS}
        value={draft}
        autoFocus
        onChange={({ target }) => (setBegunAt(answers), onDraft(target.value))}
        onKeyDown={onKeyDown}
      />
      {view.session && (
        <p className="tandem-hint">
          {say({ en: `To: ${view.session.title}`, zh: `发往：${view.session.title}` })}
        </p>
      )}
      <ErrorLine>{error ?? view.problem}</ErrorLine>
    </div>
  )
}

/** The bubble and the chat box, for those without dsh-pet. */
export function Corner(): ReactNode {
  const say = useSay()
  const view = useRemote<BridgeView>('/bridge', 'bridge').data
  const [isOpen, setOpen] = useState(false)
  const [draft = '', setDraft] = useDraft('whale')
  const button = useRef<HTMLButtonElement>(null)
  if (!view || (view.hasPet && !view.bubble)) return null
  const { bubble, queued, waiting } = view

  function close(): void {
    setOpen(false)
    button.current?.focus()
  }

  return (
    <aside className="tandem-whale-corner" aria-label={say({ en: 'Whale', zh: '小鲸鱼' })}>
      <button
        ref={button}
        type="button"
        className="tandem-corner-item tandem-corner-whale"
        data-busy={queued > 0 && !waiting}
        aria-label={say(TALK)}
        title={say(TALK)}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <Whale />
      </button>
      <div className="tandem-corner-cards">
        {isOpen && <Box view={view} draft={draft} onDraft={setDraft} onClose={close} />}
        <div role="status">
          {bubble && (
            <p className="tandem-corner-card tandem-bubble">
              <span>{bubble.text}</span>
              <button
                type="button"
                className="tandem-link"
                data-repeats
                onClick={() => void request('/bridge/next', 'POST', {})}
              >
                {say(bubble.hasMore ? { en: 'Next', zh: '下一句' } : { en: 'Close', zh: '关闭' })}
              </button>
            </p>
          )}
          {waiting && (
            <div className="tandem-corner-card tandem-corner-request">
              <Disclosure key={waiting.id} label={say(needsYou(view.session?.title ?? ''))} startsOpen>
                <RequestCard ask={waiting} route="/bridge/answer" />
              </Disclosure>
            </div>
          )}
          {!bubble && !waiting && queued > 0 && (
            <p className="tandem-corner-card tandem-hint">{say({ en: 'Thinking…', zh: '正在想…' })}</p>
          )}
        </div>
      </div>
    </aside>
  )
}
