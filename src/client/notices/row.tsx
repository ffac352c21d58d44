import { useMemo, type ReactNode } from 'react'
import { Disclosure } from '../controls.tsx'
import { Diff } from '../diff.tsx'
import type { NoticesProps } from '../dsh/notices.tsx'
import { useSay } from '../language.ts'
import type { NoticeItem } from './parsed.ts'
import { readNotice } from './read.ts'
import { SentImages } from './sent-images.tsx'

function Entry({ tag, title, aside, quote, text, diff }: NoticeItem): ReactNode {
  const say = useSay()
  return (
    <li>
      {title && (
        <div className="tandem-told-heading">
          {tag && <span className="tandem-tag">{say(tag)}</span>}
          <span className="tandem-told-title">{title}</span>
          {aside && <span className="tandem-told-aside">{say(aside)}</span>}
        </div>
      )}
      {quote && <blockquote>{quote}</blockquote>}
      {text && <p>{say(text)}</p>}
      {diff && <Diff diff={diff} name={title ?? ''} />}
    </li>
  )
}

/** One folded line in the chat for all that we told the model in a step. */
export function Told({ sessionId, notices, Picture }: NoticesProps): ReactNode {
  const say = useSay()
  const readings = useMemo(() => notices.map(readNotice), [notices])
  const labels = readings.map(({ label }) => say(label))
  return (
    <div className="tandem-told">
      <SentImages session={sessionId} images={readings.flatMap(({ images = [] }) => images)} />
      <Disclosure
        label={say({ en: `Told the agent: ${labels.join(', ')}`, zh: `已告知智能体：${labels.join('、')}` })}
      >
        <ul>
          {readings
            .flatMap(({ items }) => items)
            .map((item, index) => (
              <Entry key={index} {...item} />
            ))}
          {notices
            .flatMap(({ pictures }) => pictures)
            .map((picture, index) => (
              <li key={index}>
                <Picture picture={picture} />
              </li>
            ))}
        </ul>
      </Disclosure>
    </div>
  )
}
