import { useState, type ReactNode } from 'react'
import { useSay } from '../../../client/language.ts'
import { useOutcome } from '../../../client/outcome.ts'
import { request } from '../../../client/request.ts'
import type { PartProps } from '../../../client/settings-page/parts.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { TestReply } from '../contract.ts'
import { permission } from './notification.ts'

const STANDINGS: Record<NotificationPermission | 'absent', Localized> = {
  granted: { en: 'This browser may show notifications.', zh: '此浏览器已允许显示通知。' },
  default: {
    en: "Until you allow them, alerts use the system's notifications, where it has any.",
    zh: '允许之前，提醒会使用系统通知（如果系统支持）。',
  },
  denied: {
    en: "This browser blocks notifications; its site settings can change that. Alerts use the system's, where it has any.",
    zh: '此浏览器已禁止通知（可在网站设置中更改），提醒会改用系统通知（如果系统支持）。',
  },
  absent: {
    en: "This page cannot show notifications, so alerts use the system's, where it has any.",
    zh: '此页面无法显示浏览器通知，提醒会使用系统通知（如果系统支持）。',
  },
}

/** Browsers grant the permission only on a click. */
export function Trial({ values }: PartProps): ReactNode {
  const say = useSay()
  const [standing, setStanding] = useState(permission)
  const [results, setResults] = useOutcome<TestReply['results'] | 'sending'>(JSON.stringify(values))

  async function test(): Promise<void> {
    if (results === 'sending') return
    setResults('sending')
    const reply = await request<TestReply>('/notify/test', 'POST', {})
    setResults(reply.ok ? reply.results : [{ ok: false, text: reply.error }])
    setStanding(permission)
  }

  return (
    <div className="tandem-notify-trial">
      <div>
        {standing === 'default' && (
          <button
            type="button"
            className="tandem-button"
            data-primary
            onClick={() => void Notification.requestPermission().then(setStanding, console.error)}
          >
            {say({ en: 'Allow browser notifications', zh: '允许浏览器通知' })}
          </button>
        )}
        <button type="button" className="tandem-button" onClick={() => void test()}>
          {say(
            results === 'sending'
              ? { en: 'Sending…', zh: '正在发送…' }
              : { en: 'Send a test', zh: '发送测试通知' },
          )}
        </button>
        <span className="tandem-hint">{say(STANDINGS[standing ?? 'absent'])}</span>
      </div>
      {results !== 'sending' &&
        results?.map(({ ok, text }) => (
          <p key={text} role="status" className="tandem-notice" data-tone={ok ? 'good' : 'bad'}>
            {text}
          </p>
        ))}
    </div>
  )
}
