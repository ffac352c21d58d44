import { useState, type ReactNode } from 'react'
import { createSignal } from '../../core/runtime/signal.ts'
import { ErrorLine } from '../controls.tsx'
import { addressOf } from '../dsh/addresses.ts'
import { useSay } from '../language.ts'
import { useOutcome } from '../outcome.ts'
import { request } from '../request.ts'
import type { SentImage } from './parsed.ts'

/** An image that could not be described waits above the composer again. */
export const retried = createSignal()

function Image({ session, id, name, hasFailed }: SentImage & { session: string }): ReactNode {
  const [say, path] = [useSay(), `/vision/pasted/${id}`]
  const [isGone, setGone] = useState(false)
  const [error, setError] = useOutcome()

  async function retry(): Promise<void> {
    const reply = await request(`${path}/again`, 'POST', { session })
    setError(reply.ok ? undefined : reply.error)
    if (reply.ok) retried.emit()
  }

  if (isGone)
    return (
      <span className="tandem-hint">
        {say({ en: `${name} is no longer kept`, zh: `${name} 已不再保留` })}
      </span>
    )
  return (
    <figure>
      <a href={addressOf(path)} target="_blank" rel="noopener" title={name}>
        <img src={addressOf(path)} alt={name} loading="lazy" onError={() => setGone(true)} />
      </a>
      {hasFailed && (
        <figcaption className="tandem-hint">
          {say({ en: 'Not described with this message.', zh: '未能随这条消息转述。' })}{' '}
          <button type="button" className="tandem-button" onClick={() => void retry()}>
            {say({ en: 'Try again', zh: '重试' })}
          </button>
          <ErrorLine>{error}</ErrorLine>
        </figcaption>
      )}
    </figure>
  )
}

/** Below the message that they went with, on its side of the chat. */
export const SentImages = ({ session, images }: { session: string; images: SentImage[] }): ReactNode =>
  images.length > 0 && (
    <div className="tandem-sent-images">
      {images.map((image) => (
        <Image key={image.id} session={session} {...image} />
      ))}
    </div>
  )
