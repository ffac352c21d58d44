import { useEffect, useRef, type ReactNode } from 'react'
import { useBriefMessage } from '../../../client/brief-message.ts'
import { Chevron } from '../../../client/controls.tsx'
import { useOpening } from '../../../client/dock.tsx'
import type { SessionProps } from '../../../client/dsh/page.tsx'
import { onEscape } from '../../../client/escape.ts'
import { useSay } from '../../../client/language.ts'
import { useRemote } from '../../../client/remote.ts'
import { request } from '../../../client/request.ts'
import { remove } from '../../../client/undo.tsx'
import { sharing } from '../../../client/welcome.tsx'
import { countOf, type Localized } from '../../../core/text/language.ts'
import type { FlushResult, TrailView } from '../contract.ts'
import { describeGit, FLUSH_RESULTS, sizeOf } from '../wording.ts'
import { Waiting } from './waiting.tsx'

const countIn = ({ pending, bursts, more }: TrailView): number =>
  bursts.reduce((sum, burst) => sum + (sizeOf(burst) || 1), pending.length + more)

function labelOf(view: TrailView): Localized {
  const count = countIn(view)
  if (!view.bound) return { en: 'Share my edits', zh: '同步我的改动' }
  if (view.paused)
    return { en: `Paused, ${countOf(count, 'change')} held`, zh: `已暂停，${count} 项改动待发` }
  if (count > 0) return { en: `${countOf(count, 'change')} waiting`, zh: `${count} 项改动待发` }
  return view.ready
    ? { en: 'Watching your edits', zh: '正在关注你的改动' }
    : { en: 'Reading your files…', zh: '正在读取文件…' }
}

/** Shares the workspace with one click, and from then on shows what is waiting for the agent. */
export function Chip({ sessionId: session }: SessionProps): ReactNode {
  const say = useSay()
  const { data: view } = useRemote<TrailView>(
    `/trail?brief=1&session=${encodeURIComponent(session)}`,
    `trail/${session}`,
  )
  const [open, setOpen] = useOpening('trail')
  const [message, setMessage] = useBriefMessage()
  const button = useRef<HTMLButtonElement>(null)
  const share = !view || view.isSubagent ? undefined : view.bound ? 'done' : 'offered'
  useEffect(() => {
    sharing.set(share)
    return () => sharing.set(undefined)
  }, [share])
  if (!view || view.isSubagent) return null
  const isOpen = open && view.bound
  const count = countIn(view)

  async function post(action: string, body: object = {}): Promise<void> {
    // The control that was used is about to disappear, and would take the focus with it.
    button.current?.focus()
    const reply = await request<Partial<FlushResult>>(`/trail/${action}`, 'POST', { session, ...body })
    setMessage(
      !reply.ok
        ? reply.error
        : reply.result && reply.result !== 'woken'
          ? say(FLUSH_RESULTS[reply.result])
          : undefined,
    )
    if (reply.ok && ['bind', 'flush'].includes(action)) setOpen(false)
  }

  async function discard(action: 'drop' | 'unbind', text: Localized, body: object): Promise<void> {
    button.current?.focus()
    if ((await remove(text, `/trail/${action}`, 'POST', { session, ...body })) && action === 'unbind')
      setOpen(false)
  }

  function onClick(): void {
    setMessage(undefined)
    if (view?.bound) setOpen(!open)
    else void post('bind', { workspace: true })
  }

  function close(): void {
    setOpen(false)
    button.current?.focus()
  }

  const fileOf = (path: string): string => path.split(/[/\\]/).at(-1) ?? ''
  const names = [
    ...new Set(view.pending.map(({ path }) => fileOf(path))),
    ...view.bursts.flatMap((burst) =>
      burst.cause === 'git' ? describeGit(burst) : (burst.names ?? []).map(fileOf),
    ),
  ]
  const muted = view.muted.map(fileOf).join(', ')
  const aside =
    names.length > 0 || !muted
      ? names.slice(0, 3).join(', ') + (names.length > 3 ? ', …' : '')
      : say({ en: `Muted: ${muted}`, zh: `已静音：${muted}` })
  const purpose = {
    en: 'What you change in this workspace goes to the agent with your next message, in this session and in later ones.',
    zh: '你在此工作区里的改动会随下一条消息告知智能体，对此会话和之后的会话都有效。',
  }

  return (
    <section
      className="tandem-chips tandem-trail"
      aria-label={say({ en: 'Your edits', zh: '你的改动' })}
      onKeyDown={(event) => onEscape(event, isOpen && close)}
    >
      <div className="tandem-trail-bar">
        <button
          ref={button}
          type="button"
          className="tandem-chip"
          data-tone={!view.bound ? 'idle' : view.paused ? 'warn' : count > 0 ? 'busy' : 'good'}
          aria-expanded={view.bound ? isOpen : undefined}
          title={say(purpose)}
          onClick={onClick}
        >
          <svg viewBox="0 0 14 14" aria-hidden="true">
            <path d="M2 12l.6-2.8 6.9-6.9a1.1 1.1 0 011.5 0l.7.7a1.1 1.1 0 010 1.5L4.8 11.4zM8.5 3.3l2.2 2.2" />
          </svg>
          <span aria-live="polite">{say(labelOf(view))}</span>
          {view.bound && <Chevron open={!isOpen} />}
        </button>
        <span className="tandem-trail-aside" role="status" data-message={message !== undefined}>
          {message ?? (!isOpen && aside)}
        </span>
      </div>
      {isOpen && (
        <Waiting
          view={view}
          post={(action, body) => void post(action, body)}
          discard={(...args) => void discard(...args)}
        />
      )}
    </section>
  )
}
