import type { ReactNode } from 'react'
import type { SessionProps, TurnProps } from '../../../client/dsh/page.tsx'
import { useSay } from '../../../client/language.ts'
import { useRemote } from '../../../client/remote.ts'
import { filesChanged } from '../../../core/text/language.ts'
import type { Direction, ReviewTurn, ReviewView } from '../contract.ts'
import { DIRECTIONS } from '../wording.ts'
import { opened, queryOf, useBrief } from './state.ts'

const useTurn = ({ sessionId, turn }: TurnProps): ReviewTurn | undefined =>
  useBrief(sessionId)?.turns.find(({ id, laterTurns }) => id === turn || laterTurns?.includes(turn))

function Buttons({
  session,
  found,
  className,
}: {
  session: string
  found: ReviewTurn
  className: string
}): ReactNode {
  const say = useSay()
  const { id: turn, count, undoneCount, isListedByHost } = found
  const button = (direction: Direction): ReactNode => (
    <button
      type="button"
      className={className}
      onClick={() => opened.set({ session, turn, action: { direction }, isAlone: true })}
    >
      {say(DIRECTIONS[direction])}
    </button>
  )
  return (
    <>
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
        className={className}
        data-listed={isListedByHost}
        onClick={() => opened.set({ session, turn })}
      >
        {say({ en: 'Review', zh: '审阅' })}
      </button>
      {/* One element for both, so that the focus returns to it from the dialog. */}
      {button(undoneCount < count ? 'undo' : 'redo')}
      {undoneCount > 0 && undoneCount < count && button('redo')}
    </>
  )
}

/** Beside dsh's own card, its styles hide the count, and Review too if that card has every file. */
export function TurnRow(props: TurnProps): ReactNode {
  const [say, found] = [useSay(), useTurn(props)]
  if (!found) return null
  return (
    <div
      className="tandem-turn"
      role="group"
      aria-label={say({ en: "This turn's changes", zh: '本轮的改动' })}
    >
      <span className="tandem-turn-count">{say(filesChanged(found.count))}</span>
      <Buttons session={props.sessionId} found={found} className="tandem-button" />
    </div>
  )
}

export function ResultButtons(props: TurnProps): ReactNode {
  const found = useTurn(props)
  return found && <Buttons session={props.sessionId} found={found} className="tandem-link" />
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
