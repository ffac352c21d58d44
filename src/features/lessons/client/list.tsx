import { useRef, useState, type ReactNode } from 'react'
import { BIN, Disclosure, ErrorLine, Icon, IconButton, PENCIL } from '../../../client/controls.tsx'
import type { SessionProps } from '../../../client/dsh/page.tsx'
import { useSay } from '../../../client/language.ts'
import { Masked } from '../../../client/masked.tsx'
import { useOutcome } from '../../../client/outcome.ts'
import { useRemote } from '../../../client/remote.ts'
import { request, type Reply } from '../../../client/request.ts'
import { deleted, remove } from '../../../client/undo.tsx'
import { joinLocalized, type Localized } from '../../../core/text/language.ts'
import { AGENTS_FILE, type LessonsReply, type LessonView } from '../contract.ts'
import { RuleEditor } from './rule-editor.tsx'

const PIN = 'M7 9v3.6M4.6 1.8h4.8M5.3 1.8v3.6L3.4 9h7.2L8.7 5.4V1.8'

const timesOf = (count: number): string => (count === 1 ? 'once' : `${count} times`)

function recordOf({ count, shown, cameBack, isMachineWide }: LessonView): Localized {
  const parts = [
    { en: `Failed ${timesOf(count)}`, zh: `出错 ${count} 次` },
    shown > 0 && { en: `told ${timesOf(shown)}`, zh: `已提醒 ${shown} 次` },
    shown > 0 &&
      (cameBack > 0
        ? { en: `came back ${timesOf(cameBack)}`, zh: `提醒后再犯 ${cameBack} 次` }
        : { en: 'has not come back', zh: '之后没有再犯' }),
    isMachineWide && { en: 'for every project on this computer', zh: '适用于这台电脑上的所有项目' },
  ]
  return joinLocalized(
    parts.filter((part) => part !== false),
    ' · ',
  )
}

interface EntryProps {
  lesson: LessonView
  onPin: () => void
  onDelete: () => void
}

function Entry({ lesson, onPin, onDelete }: EntryProps): ReactNode {
  const say = useSay()
  const { problem, target, fix, pinned } = lesson
  const [pin, remove] = [say({ en: 'Pin', zh: '置顶' }), say({ en: 'Delete', zh: '删除' })]
  return (
    <li className="tandem-lesson" data-tone={fix ? 'good' : 'warn'}>
      <div>
        <p>
          <strong>{problem}</strong> <code>{target}</code>
        </p>
        <p>
          {fix?.how ?? say({ en: 'No fix is known yet.', zh: '还没有找到解决办法。' })}{' '}
          {fix?.text && <code>{fix.text}</code>}
        </p>
        <small>{say(recordOf(lesson))}</small>
      </div>
      <button
        type="button"
        className="tandem-tool"
        aria-label={pin}
        aria-pressed={pinned}
        title={say({
          en: 'A pinned lesson is sent first, and never expires.',
          zh: '置顶的经验优先发送，且不会过期。',
        })}
        onClick={onPin}
      >
        <Icon path={PIN} />
      </button>
      <IconButton label={remove} icon={BIN} onClick={onDelete} />
    </li>
  )
}

interface RuleProps {
  rule: LessonView
  onLeave: () => void
  onMove: () => void
  onDelete: () => void
}

function Rule({ rule: { id, problem, target, masked }, onLeave, onMove, onDelete }: RuleProps): ReactNode {
  const say = useSay()
  const [isEditing, setEditing] = useState(false)

  function close(): void {
    onLeave()
    setEditing(false)
  }

  return (
    <li className="tandem-lesson" data-tone="busy">
      {isEditing ? (
        <RuleEditor
          draftKey={`rule.${id}`}
          initial={target}
          save={(text) => request(`/lessons/${id}`, 'PATCH', { text })}
          onClose={close}
        />
      ) : (
        <>
          <div>
            <p>
              <strong>{problem}</strong> {target}
            </p>
            <Masked>{masked}</Masked>
          </div>
          <button type="button" className="tandem-tool" onClick={onMove}>
            {say({ en: `Move to ${AGENTS_FILE}`, zh: `移到 ${AGENTS_FILE}` })}
          </button>
          <IconButton
            label={say({ en: 'Edit', zh: '编辑' })}
            icon={PENCIL}
            onClick={() => setEditing(true)}
          />
          <IconButton label={say({ en: 'Delete', zh: '删除' })} icon={BIN} onClick={onDelete} />
        </>
      )}
    </li>
  )
}

export function LessonList({ sessionId: session }: SessionProps): ReactNode {
  const say = useSay()
  const list = useRef<HTMLDivElement>(null)
  const { data, error } = useRemote<LessonsReply>(
    `/lessons?session=${encodeURIComponent(session)}`,
    'lessons',
  )
  const [refusal, setRefusal] = useOutcome()
  const [moved, setMoved] = useState<string>()
  const add = (text: string): Promise<Reply<object>> => request('/lessons', 'POST', { session, text })
  // The focused control is about to go, and the keyboard should stay in the panel.
  const keepFocus = (): void => list.current?.focus({ preventScroll: true })

  async function send(sending: Promise<Reply<object>>, thenMoved?: string): Promise<void> {
    keepFocus()
    const reply = await sending
    setRefusal(reply.ok ? undefined : reply.error)
    if (reply.ok) setMoved(thenMoved)
  }

  function itemOf(lesson: LessonView): ReactNode {
    const { id, cause, pinned, target: text } = lesson
    const onDelete = (): void => (keepFocus(), void remove(deleted(text), `/lessons/${id}`))
    return cause === 'rule' ? (
      <Rule
        key={id}
        rule={lesson}
        onLeave={keepFocus}
        onMove={() => void send(request(`/lessons/${id}/move`, 'POST', {}), text)}
        onDelete={onDelete}
      />
    ) : (
      <Entry
        key={id}
        lesson={lesson}
        onPin={() => void send(request(`/lessons/${id}`, 'PATCH', { pinned: !pinned }))}
        onDelete={onDelete}
      />
    )
  }

  const [told = [], untold = []] = [true, false].map((wanted) =>
    data?.lessons.filter(({ briefed }) => briefed === wanted),
  )
  return (
    <div ref={list} className="tandem-lessons" tabIndex={-1}>
      <RuleEditor draftKey={`rule.${session}`} save={add} />
      <ErrorLine>{refusal ?? error}</ErrorLine>
      {moved && (
        <p role="status" className="tandem-summary">
          {say({ en: `Written to ${AGENTS_FILE}: ${moved}`, zh: `已写入 ${AGENTS_FILE}：${moved}` })}
        </p>
      )}
      {data?.lessons.length === 0 && (
        <p className="tandem-summary">
          {say({
            en: 'No lessons in this project yet. When a call fails, it is noted here with what fixed it, and the next session is told.',
            zh: '这个项目还没有经验。操作出错时，错误和解决办法会记在这里，并告诉下一个会话。',
          })}
        </p>
      )}
      <ul>{told.map(itemOf)}</ul>
      {untold.length > 0 && (
        <Disclosure
          label={say({
            en: `${untold.length} not sent to new sessions`,
            zh: `${untold.length} 条不会发给新会话`,
          })}
        >
          <ul>{untold.map(itemOf)}</ul>
        </Disclosure>
      )}
    </div>
  )
}
