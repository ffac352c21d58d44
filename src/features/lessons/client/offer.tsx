import type { ReactNode } from 'react'
import { useBriefMessage } from '../../../client/brief-message.ts'
import { CROSS, IconButton } from '../../../client/controls.tsx'
import { focusComposer } from '../../../client/dsh/composer.ts'
import type { SessionProps } from '../../../client/dsh/page.tsx'
import { useSay } from '../../../client/language.ts'
import { useRemote } from '../../../client/remote.ts'
import { request } from '../../../client/request.ts'
import type { OfferReply } from '../contract.ts'

/** One click keeps the rule that the person's last message states. */
export function Offer({ sessionId: session }: SessionProps): ReactNode {
  const say = useSay()
  const path = `/lessons/offer?session=${encodeURIComponent(session)}`
  const text = useRemote<OfferReply>(path, `lessons/${session}`).data?.offer
  const [message, setMessage] = useBriefMessage()
  if (!text && !message) return null

  async function keep(): Promise<void> {
    focusComposer()
    const reply = await request('/lessons', 'POST', { session, text })
    setMessage(
      reply.ok
        ? say({ en: 'Kept for this project, under Lessons.', zh: '已为这个项目记住，可在“经验”中查看。' })
        : reply.error,
    )
  }

  function decline(): void {
    focusComposer()
    setMessage(undefined)
    void request(path, 'DELETE', {})
  }

  return (
    <section
      className="tandem-strip tandem-rule-offer"
      aria-label={say({ en: 'Remember a rule', zh: '记住规则' })}
    >
      <span role="status" title={text}>
        {message ?? `“${text}”`}
      </span>
      {text && (
        <button type="button" className="tandem-button" onClick={() => void keep()}>
          {say({ en: 'Remember this', zh: '记住这条' })}
        </button>
      )}
      <IconButton label={say({ en: 'Dismiss', zh: '关闭' })} icon={CROSS} onClick={decline} />
    </section>
  )
}
