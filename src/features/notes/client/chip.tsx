import { useEffect, type ReactNode } from 'react'
import type { SessionProps } from '../../../client/dsh/page.tsx'
import { useSay } from '../../../client/language.ts'
import { Opener } from '../../../client/opener.tsx'
import { useRemote } from '../../../client/remote.ts'
import { countOf, type Localized } from '../../../core/text/language.ts'
import { isDue, type NotesReply } from '../contract.ts'
import { NoteList } from './list.tsx'
import { loaded, NOTE_ICON } from './state.ts'

const PART_HIDDEN = { en: ', a secret hidden', zh: '，已遮盖密钥' }

const labelOf = (due: number, all: number): Localized =>
  due > 0
    ? { en: `${countOf(due, 'note')} to send`, zh: `${due} 条批注待发` }
    : { en: countOf(all, 'note'), zh: `${all} 条批注` }

export function Chip({ sessionId }: SessionProps): ReactNode {
  const say = useSay()
  const notes = useRemote<NotesReply>(`/notes?session=${encodeURIComponent(sessionId)}`, `notes/${sessionId}`)
    .data?.notes
  useEffect(() => loaded.set(notes ?? []), [notes])
  if (!notes?.length) return null
  const due = notes.filter(isDue)

  return (
    <Opener
      id="notes"
      name={say({ en: 'Your notes', zh: '你的批注' })}
      icon={NOTE_ICON}
      label={
        say(labelOf(due.length, notes.length)) + (due.some(({ masked }) => masked) ? say(PART_HIDDEN) : '')
      }
      tone={due.length > 0 ? 'busy' : 'idle'}
    >
      <div className="tandem-strip tandem-open tandem-pane">
        <NoteList notes={[...due, ...notes.filter((note) => !isDue(note)).toReversed()]} />
      </div>
    </Opener>
  )
}
