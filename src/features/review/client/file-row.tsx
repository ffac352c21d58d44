import { useState, type ReactNode } from 'react'
import { Chevron, ErrorLine } from '../../../client/controls.tsx'
import { Diff } from '../../../client/diff.tsx'
import { addressOf } from '../../../client/dsh/addresses.ts'
import { useSay } from '../../../client/language.ts'
import { useRemote } from '../../../client/remote.ts'
import { OMISSIONS, shownPath } from '../../../services/workspace/wording.ts'
import type { Direction, ReviewFile, ReviewView } from '../contract.ts'
import { DIRECTIONS, KINDS, remarksOn } from '../wording.ts'
import { LineNote } from './line-note.tsx'
import type { SavedNote } from './line-quotes.ts'
import { queryOf, type Action } from './state.ts'

const LINES_SHOWN = 2000
const SIDES = { before: { en: 'Before', zh: '改动前' }, after: { en: 'After', zh: '改动后' } }

interface FileProps {
  session: string
  turn: number
  file: ReviewFile
  workspace: string | undefined
  act: (action: Action) => void
  /** The notes that are yet to be sent. Undefined while Notes is off. */
  due: SavedNote[] | undefined
}

function Pictures({ session, turn, file: { path, pictures = [] } }: FileProps): ReactNode {
  const say = useSay()
  return (
    <div className="tandem-review-pictures">
      {pictures.map((side) => (
        <figure key={side}>
          <figcaption>{say(SIDES[side])}</figcaption>
          <img
            alt={say(SIDES[side])}
            src={addressOf(`/review/picture?${queryOf({ session, turn, path, side })}`)}
          />
        </figure>
      ))}
    </div>
  )
}

function FileDiff({ session, turn, file: { path }, workspace, act, due }: FileProps): ReactNode {
  const say = useSay()
  const { data, error } = useRemote<ReviewView>(
    `/review?${queryOf({ session, turn, path })}`,
    `review/${session}`,
  )
  const { diff, omission, undoneHunks, undone, canUndo } = data?.turns[0]?.files[0] ?? {}
  const name = shownPath(workspace, path)
  if (!diff)
    return omission ? (
      <p className="tandem-review-remark">{say(OMISSIONS[omission])}</p>
    ) : (
      <ErrorLine>{error}</ErrorLine>
    )

  function hunkButton(hunk: number): ReactNode {
    const direction: Direction = undoneHunks?.includes(hunk) ? 'redo' : 'undo'
    return (
      <button
        type="button"
        className="tandem-link tandem-hunk-action"
        onClick={() => act({ direction, paths: [path], hunk })}
      >
        {say(
          direction === 'undo'
            ? { en: 'Undo this hunk', zh: '撤销这一处' }
            : { en: 'Redo this hunk', zh: '重做这一处' },
        )}
      </button>
    )
  }

  const hasHunks = undoneHunks !== undefined && canUndo && undone !== 'all'
  return (
    <Diff
      diff={diff}
      name={name}
      maxLines={LINES_SHOWN}
      decorate={(line, lines, index) => (
        <>
          {line}
          {lines[index]?.startsWith('@@') &&
            hasHunks &&
            hunkButton(lines.slice(0, index).filter((each) => each.startsWith('@@')).length)}
          {due && /^[-+ ]/.test(lines[index] ?? '') && <LineNote {...{ session, name, lines, index, due }} />}
        </>
      )}
    />
  )
}

export function FileRow(props: FileProps & { startsOpen: boolean }): ReactNode {
  const { file, workspace, act, startsOpen } = props
  const [say, [isOpen, setOpen]] = [useSay(), useState(startsOpen)]
  const name = [file.from ?? [], file.path]
    .flat()
    .map((path) => shownPath(workspace, path))
    .join(' → ')
  const button = (direction: Direction): ReactNode => (
    <button
      type="button"
      className="tandem-link"
      aria-label={`${say(DIRECTIONS[direction])} ${name}`}
      onClick={() => act({ direction, paths: [file.path] })}
    >
      {say(DIRECTIONS[direction])}
    </button>
  )
  return (
    <li>
      <div className="tandem-review-head">
        <span className="tandem-tag">{say(KINDS[file.kind])}</span>
        <button
          type="button"
          className="tandem-link tandem-review-name"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {name} <Chevron open={isOpen} /> <small>{remarksOn(file).map(say).join(' · ')}</small>
        </button>
        {file.undone && button('redo')}
        {file.canUndo && button('undo')}
      </div>
      {isOpen && (file.pictures?.length ? <Pictures {...props} /> : <FileDiff {...props} />)}
    </li>
  )
}
