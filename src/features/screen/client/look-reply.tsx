import { useRef, type ReactNode } from 'react'
import { useInPlaceOfReply } from '../../../client/dsh/replies.ts'
import { useSay } from '../../../client/language.ts'
import { proseOf } from '../../../core/text/markdown.ts'

/** A look in a session is answered in two labelled lines, which are meant for Tandem. */
export function LookReply({
  found: { seen, say: remark },
}: {
  found: { seen: string; say: string }
}): ReactNode {
  const [say, element] = [useSay(), useRef<HTMLDivElement>(null)]
  useInPlaceOfReply(element)
  return (
    <div ref={element} className="tandem-look">
      {/[\p{L}\p{N}]/u.test(remark) && <p>{proseOf(remark)}</p>}
      <p className="tandem-hint">{say({ en: `On your screen: ${seen}`, zh: `屏幕上：${seen}` })}</p>
    </div>
  )
}
