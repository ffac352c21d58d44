import { useRef, useState, type ReactNode } from 'react'
import { BIN, ErrorLine, Icon, IconButton } from '../../../client/controls.tsx'
import type { SessionProps } from '../../../client/dsh/page.tsx'
import { useSay } from '../../../client/language.ts'
import { useRemote } from '../../../client/remote.ts'
import { request } from '../../../client/request.ts'
import { joinLocalized, type Localized } from '../../../core/text/language.ts'
import type { LessonsReply, LessonView } from '../contract.ts'

const PIN = 'M7 9v3.6M4.6 1.8h4.8M5.3 1.8v3.6L3.4 9h7.2L8.7 5.4V1.8'

const timesOf = (count: number): string => (count === 1 ? 'once' : `${count} times`)

function recordOf({ count, shown, cameBack, briefed }: LessonView): Localized {
  const parts = [
    { en: `Failed ${timesOf(count)}`, zh: `出错 ${count} 次` },
    shown > 0 && { en: `told ${timesOf(shown)}`, zh: `已提醒 ${shown} 次` },
    shown > 0 &&
      (cameBack > 0
        ? { en: `came back ${timesOf(cameBack)}`, zh: `提醒后再犯 ${cameBack} 次` }
        : { en: 'has not come back', zh: '之后没有再犯' }),
    !briefed && { en: 'not sent to new sessions', zh: '不会发给新会话' },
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

export function LessonList({ sessionId }: SessionProps): ReactNode {
  const say = useSay()
  const list = useRef<HTMLDivElement>(null)
  const { data, error } = useRemote<LessonsReply>(
    `/lessons?session=${encodeURIComponent(sessionId)}`,
    'lessons',
  )
  const [refusal, setRefusal] = useState<string>()

  async function send({ id }: LessonView, method: string, body: object): Promise<void> {
    // The focused button is about to go, and the keyboard should stay in the panel.
    if (method === 'DELETE') list.current?.focus({ preventScroll: true })
    const reply = await request(`/lessons/${id}`, method, body)
    setRefusal(reply.ok ? undefined : reply.error)
  }

  return (
    <div ref={list} className="tandem-lessons" tabIndex={-1}>
      <ErrorLine>{refusal ?? error}</ErrorLine>
      {data?.lessons.length === 0 && (
        <p className="tandem-summary">
          {say({
            en: 'No lessons in this project yet. When a call fails, it is noted here with what fixed it, and the next session is told.',
            zh: '这个项目还没有经验。操作出错时，错误和解决办法会记在这里，并告诉下一个会话。',
          })}
        </p>
      )}
      <ul>
        {data?.lessons.map((lesson) => (
          <Entry
            key={lesson.id}
            lesson={lesson}
            onPin={() => void send(lesson, 'PATCH', { pinned: !lesson.pinned })}
            onDelete={() => void send(lesson, 'DELETE', {})}
          />
        ))}
      </ul>
    </div>
  )
}
