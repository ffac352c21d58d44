import type { ReactNode } from 'react'
import { Disclosure, ErrorLine, type Tone } from '../../../client/controls.tsx'
import type { PageSessions } from '../../../client/dsh/sessions.ts'
import { useLanguage, useSay } from '../../../client/language.ts'
import { useRemote } from '../../../client/remote.ts'
import { RequestCard } from '../../../client/request-card.tsx'
import { durationOf, type Language } from '../../../core/text/language.ts'
import type { FinishedView, InboxView } from '../contract.ts'
import { markSeen } from './brief.ts'
import { TONES } from './marks.tsx'

const SEEN_SHOWN = 30

interface ListProps {
  sessions: PageSessions
  onLeave: () => void
}

interface EntryProps extends ListProps {
  session: string
  tone: Tone
  /** For a session that this page does not know. */
  title?: string
  automation?: string
  time: string
  children: ReactNode
}

function timeOf(at: number, language: Language): string {
  const isToday = new Date(at).toDateString() === new Date().toDateString()
  return new Date(at).toLocaleString(language, {
    timeStyle: 'short',
    ...(!isToday && { dateStyle: 'medium' }),
  })
}

function Entry({
  sessions,
  onLeave,
  session,
  tone,
  title,
  automation,
  time,
  children,
}: EntryProps): ReactNode {
  const { title: listed, folder } = sessions.describe(session)
  // dsh names a session after its folder until it has read the title from the log.
  const known = (listed !== folder && listed) || title || listed

  function open(): void {
    onLeave()
    void markSeen(session)
    if (sessions.knows(session)) sessions.reveal(session).catch(console.error)
  }

  return (
    <li className="tandem-inbox-entry" data-tone={tone}>
      <div className="tandem-inbox-head">
        <button type="button" className="tandem-status" data-tone={tone} onClick={open}>
          <span>{[automation, known ?? session].filter(Boolean).join(' · ')}</span>
        </button>
        <small>{[folder !== known && folder, time].filter(Boolean).join(' · ')}</small>
      </div>
      {children}
    </li>
  )
}

function Group({
  label,
  action,
  children,
}: {
  label: string
  action?: ReactNode
  children: ReactNode[]
}): ReactNode {
  return (
    children.length > 0 && (
      <section aria-label={label}>
        <header>
          <h3>
            {label} <small>{children.length}</small>
          </h3>
          {action}
        </header>
        <ul>{children}</ul>
      </section>
    )
  )
}

export function InboxList(props: ListProps): ReactNode {
  const [say, language] = [useSay(), useLanguage()]
  const { data, error } = useRemote<InboxView>('/inbox', 'inbox')
  const { waiting = [], working = [], finished = [] } = data ?? {}
  const [unseen, seen] = [finished.filter((each) => !each.seen), finished.filter((each) => each.seen)]
  const title = say({ en: 'Inbox', zh: '收件箱' })

  const result = ({ tone, endedAt, result: line, reply, ...entry }: FinishedView): ReactNode => (
    <Entry key={entry.session} {...props} {...entry} tone={TONES[tone]} time={timeOf(endedAt, language)}>
      <p>{line}</p>
      {reply && <p className="tandem-summary">{reply}</p>}
    </Entry>
  )

  return (
    <section className="tandem-inbox" aria-label={title}>
      <h2>{title}</h2>
      <ErrorLine>{error}</ErrorLine>
      {data && waiting.length + working.length + unseen.length === 0 && (
        <p className="tandem-summary">
          {say({
            en: 'Nothing needs you, and nothing is running.',
            zh: '没有等你处理的事，也没有任务在运行。',
          })}
        </p>
      )}
      <Group label={say({ en: 'Needs you', zh: '等你处理' })}>
        {waiting.map((ask) => (
          <Entry
            key={ask.id}
            {...props}
            session={ask.session}
            automation={ask.automation}
            tone="warn"
            time={timeOf(ask.since, language)}
          >
            <RequestCard ask={ask} route="/inbox/answer" />
          </Entry>
        ))}
      </Group>
      <Group label={say({ en: 'Working', zh: '进行中' })}>
        {working.map(({ session, automation, step, elapsedMs }) => (
          <Entry
            key={session}
            {...props}
            {...{ session, automation }}
            tone="busy"
            time={say(durationOf(elapsedMs))}
          >
            {step && <p className="tandem-summary">{step}</p>}
          </Entry>
        ))}
      </Group>
      <Group
        label={say({ en: 'Finished since you last looked', zh: '上次查看后已结束' })}
        action={
          <button type="button" className="tandem-link" onClick={() => void markSeen()}>
            {say({ en: 'Mark all as seen', zh: '全部标为已读' })}
          </button>
        }
      >
        {unseen.map(result)}
      </Group>
      {seen.length > 0 && (
        <Disclosure label={say({ en: 'Seen earlier', zh: '已读' })}>
          <ul>{seen.slice(0, SEEN_SHOWN).map(result)}</ul>
        </Disclosure>
      )}
    </section>
  )
}
