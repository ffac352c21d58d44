import type { ReactNode } from 'react'
import type { SessionProps, TurnProps } from '../../../client/dsh/page.tsx'
import { useSay } from '../../../client/language.ts'
import { useRemote } from '../../../client/remote.ts'
import { filesChanged } from '../../../core/text/language.ts'
import type { Direction, ReviewView } from '../contract.ts'
import { DIRECTIONS } from '../wording.ts'
import { opened, queryOf, useBrief } from './state.ts'

/** Beside dsh's own card, its styles hide the count, and Review too if that card has every file. */
export function TurnRow({ sessionId: session, turn }: TurnProps): ReactNode {
  const say = useSay()
  const found = useBrief(session)?.turns.find(({ id }) => id === turn)
  if (!found) return null
  const { count, undoneCount, isListedByHost } = found
  const button = (direction: Direction): ReactNode => (
    <button
      type="button"
      className="tandem-button"
      onClick={() => opened.set({ session, turn, action: { direction }, isAlone: true })}
    >
      {say(DIRECTIONS[direction])}
    </button>
  )
  return (
    <div
      className="tandem-turn"
      role="group"
      aria-label={say({ en: "This turn's changes", zh: '本轮的改动' })}
    >
      <span className="tandem-turn-count">{say(filesChanged(count))}</span>
      {undoneCount > 0 && (
        <span className="tandem-tag">
          {say(
            undoneCount === count
              ? { en: 'undone', zh: '已撤销' }
              : { en: 'partly undone', zh: '已部分撤销' },
          )}
        </span>
      )}
      <button
        type="button"
        className="tandem-button"
        data-listed={isListedByHost}
        onClick={() => opened.set({ session, turn })}
      >
        {say({ en: 'Review', zh: '审阅' })}
      </button>
      {undoneCount < count && button('undo')}
      {undoneCount > 0 && button('redo')}
    </div>
  )
}

function FileAction({ session, turn, path }: { session: string; turn: number; path: string }): ReactNode {
  const say = useSay()
  const file = useRemote<ReviewView>(
    `/review?${queryOf({ session, turn, path, diffs: 0 })}`,
    `review/${session}`,
  ).data?.turns[0]?.files[0]
  // dsh also lists what the person changed during the turn.
  if (!file) return null
  const direction = file.undone === 'all' ? 'redo' : 'undo'
  return (
    <button
      type="button"
      className="tandem-link"
      onClick={() => opened.set({ session, turn, action: { direction, paths: [path] }, isAlone: true })}
    >
      {say(
        direction === 'undo'
          ? { en: 'Undo this file', zh: '撤销此文件' }
          : { en: 'Redo this file', zh: '重做此文件' },
      )}
    </button>
  )
}

export function PaneAction({
  sessionId: session,
  seq,
  index,
}: SessionProps & { seq: string; index: string }): ReactNode {
  const { data } = useRemote<{ turn: number; path: string }>(
    `/review/host-file?${queryOf({ session, seq, index })}`,
    'health',
  )
  return data && <FileAction session={session} turn={data.turn} path={data.path} />
}
