import type { ReactNode } from 'react'
import { CROSS, Icon, IconButton } from '../../../client/controls.tsx'
import { openPart } from '../../../client/dock.tsx'
import type { SessionProps } from '../../../client/dsh/page.tsx'
import { useSay } from '../../../client/language.ts'
import { request } from '../../../client/request.ts'
import { useValue } from '../../../client/value.ts'
import { brief } from './brief.ts'

const TRAY = 'M1.5 8l1.6-5.2h7.8L12.5 8v3.2h-11zM1.5 8h3.2l.8 1.4h3l.8-1.4h3.2'

export const TONES = { good: 'good', doubt: 'warn', bad: 'bad' } as const

export function InboxIcon(): ReactNode {
  const { waiting, unseen } = useValue(brief)
  const count = waiting + Object.keys(unseen).length
  return (
    <span className="tandem-inbox-icon" aria-hidden>
      <Icon path={TRAY} />
      {count > 0 && <b data-urgent={waiting > 0}>{count > 99 ? '99+' : count}</b>}
    </span>
  )
}

/** dsh's own mark for a finished session goes at a reload. */
export function SessionMark({ sessionId }: SessionProps): ReactNode {
  const [say, tone] = [useSay(), useValue(brief).unseen[sessionId]]
  const label = say(
    tone === 'bad'
      ? { en: 'Ended with a problem', zh: '结束时有问题' }
      : { en: 'Finished, not seen yet', zh: '已结束，尚未查看' },
  )
  return (
    tone && (
      <span
        role="img"
        className="tandem-status tandem-inbox-mark"
        data-tone={TONES[tone]}
        aria-label={label}
        title={label}
      />
    )
  )
}

const dismiss = (): void => void request('/inbox/away', 'DELETE', {})

export function WhileAway({ onOpen }: { onOpen: () => void }): ReactNode {
  const [say, { whileAway }, open] = [useSay(), useValue(brief), useValue(openPart)]
  if (!whileAway || open) return null
  return (
    <div className="tandem-strip tandem-away" role="status">
      <span>{whileAway}</span>
      <button type="button" className="tandem-link" onClick={() => (onOpen(), dismiss())}>
        {say({ en: 'Open the inbox', zh: '打开收件箱' })}
      </button>
      <IconButton label={say({ en: 'Dismiss', zh: '关闭' })} icon={CROSS} onClick={dismiss} />
    </div>
  )
}
