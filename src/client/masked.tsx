import { useEffect, type ReactNode } from 'react'
import { createScope } from '../core/runtime/scope.ts'
import { useSay } from './language.ts'
import { useOutcome } from './outcome.ts'
import { request } from './request.ts'

const PAUSE_MS = 150

/** What the agent gets in place of a text that holds a secret. */
export function Masked({ children }: { children: string | undefined }): ReactNode {
  const say = useSay()
  return (
    children && (
      <p role="status" className="tandem-masked">
        {say({
          en: 'What looks like a secret is hidden from the agent: ',
          zh: '形似密钥的内容不会给智能体看到：',
        })}
        <span>{children}</span>
      </p>
    )
  )
}

/** The same for a note that is being typed. */
export function MaskedPreview({ quote, text }: { quote: string; text: string }): ReactNode {
  const [masked, setMasked] = useOutcome()
  useEffect(() => {
    const scope = createScope(console.error)
    scope.after(PAUSE_MS, async () => {
      const reply = await request<{ masked?: string }>('/notes/preview', 'POST', { quote, text })
      if (!scope.closed) setMasked(reply.ok ? reply.masked : undefined)
    })
    return () => void scope.close()
  }, [quote, text, setMasked])
  return <Masked>{masked}</Masked>
}
