import { useEffect, useRef, type ReactNode } from 'react'
import type { ConsentReply } from '../../core/http/contract.ts'
import { useSay } from '../language.ts'
import { useRemote, type Remote } from '../remote.ts'
import { request } from '../request.ts'

export const useConsent = (route: string): Remote<ConsentReply> => useRemote(route, 'settings')

export function ConsentLines({ consent: { data, error } }: { consent: Remote<ConsentReply> }): ReactNode {
  return (
    <ul className="tandem-terms" aria-live="polite">
      {(error ? [error] : (data?.lines ?? [])).map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  )
}

/** Shown in place of switching something on. It cannot be accepted until the host has said what that means. */
export function Consent({
  route,
  onAnswer,
}: {
  route: string
  onAnswer: (isAccepted: boolean) => void
}): ReactNode {
  const [say, consent] = [useSay(), useConsent(route)]
  const title = say({ en: 'Before you switch it on', zh: '开启之前请先了解' })
  const notice = useRef<HTMLDivElement>(null)
  const isLoaded = consent.data !== undefined
  useEffect(() => {
    if (isLoaded) notice.current?.scrollIntoView({ block: 'nearest' })
  }, [isLoaded])

  async function accept(): Promise<void> {
    const named = consent.data?.named
    if (!named || (await request(route, 'POST', named)).ok) onAnswer(true)
  }

  return (
    <div
      ref={notice}
      role="group"
      aria-label={title}
      className="tandem-notice tandem-consent"
      data-tone="warn"
    >
      <strong>{title}</strong>
      <ConsentLines consent={consent} />
      <button
        type="button"
        className="tandem-button"
        data-primary
        disabled={!consent.data || consent.error !== undefined}
        onClick={() => void accept()}
      >
        {say({ en: 'Switch it on', zh: '确认开启' })}
      </button>
      <button type="button" className="tandem-button" onClick={() => onAnswer(false)}>
        {say({ en: 'Cancel', zh: '取消' })}
      </button>
    </div>
  )
}
