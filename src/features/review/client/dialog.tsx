import { useEffect, useRef, type ReactNode } from 'react'
import { CROSS, ErrorLine, IconButton } from '../../../client/controls.tsx'
import { useSay } from '../../../client/language.ts'
import { useRemote } from '../../../client/remote.ts'
import { UndoBar } from '../../../client/undo.tsx'
import { useValue } from '../../../client/value.ts'
import { filesChanged } from '../../../core/text/language.ts'
import type { ReviewView } from '../contract.ts'
import { FILE_TOOLS_ONLY, PARTIAL, turnTitle } from '../wording.ts'
import { Confirmation } from './confirmation.tsx'
import { FileRow } from './file-row.tsx'
import { useDueNotes } from './line-quotes.ts'
import { opened, queryOf, useBrief, type Action, type Opened } from './state.ts'

/** With more files than this, their diffs start folded. */
const UNFOLDED_MAX = 5

function TurnFiles({ session, turn }: Opened): ReactNode {
  const say = useSay()
  const { data, error } = useRemote<ReviewView>(
    `/review?${queryOf({ session, turn, diffs: 0 })}`,
    `review/${session}`,
  )
  const later = useBrief(session)?.turns.filter(({ id }) => id > turn) ?? []
  const due = useDueNotes(session)
  const [found] = data?.turns ?? []
  if (!data || !found) return <ErrorLine>{error}</ErrorLine>
  const { files, count, isPartial } = found
  const act = (action: Action): void => opened.set({ session, turn, action })
  const button = (label: string, action: Action, isPrimary = false): ReactNode => (
    <button
      type="button"
      className="tandem-button"
      data-primary={isPrimary || undefined}
      onClick={() => act(action)}
    >
      {label}
    </button>
  )
  return (
    <>
      <div className="tandem-review-body">
        {isPartial && (
          <p className="tandem-review-remark">{say(data.fileToolsOnly ? FILE_TOOLS_ONLY : PARTIAL)}</p>
        )}
        <ul>
          {files.map((file) => (
            <FileRow
              key={file.path}
              {...{ session, turn, file, act, due }}
              workspace={data.workspace}
              startsOpen={count <= UNFOLDED_MAX}
            />
          ))}
        </ul>
        {count > files.length && (
          <p className="tandem-review-remark">
            {say({ en: `and ${count - files.length} more`, zh: `另有 ${count - files.length} 个` })}
          </p>
        )}
      </div>
      <footer>
        {files.some(({ undone }) => undone) &&
          button(say({ en: 'Redo this turn', zh: '重做本轮' }), { direction: 'redo' })}
        {later.some(({ undoneCount }) => undoneCount > 0) &&
          button(say({ en: 'Redo this and all later turns', zh: '重做本轮及之后各轮' }), {
            direction: 'redo',
            since: true,
          })}
        {later.some((each) => each.undoneCount < each.count) &&
          button(say({ en: 'Undo this and all later turns', zh: '撤销本轮及之后各轮' }), {
            direction: 'undo',
            since: true,
          })}
        {files.some(({ canUndo }) => canUndo) &&
          button(say({ en: 'Undo this turn', zh: '撤销本轮' }), { direction: 'undo' }, true)}
      </footer>
    </>
  )
}

function Dialog(state: Opened): ReactNode {
  const { session, turn, action, isAlone } = state
  const [say, brief] = [useSay(), useBrief(session)]
  const dialog = useRef<HTMLDialogElement>(null)
  const title = say({ en: 'Review and undo', zh: '审阅与撤销' })
  const showFiles = (): void => opened.set({ session, turn })
  useEffect(() => dialog.current?.showModal(), [])
  return (
    <dialog
      ref={dialog}
      className="tandem-review"
      data-narrow={action !== undefined}
      aria-label={title}
      onCancel={(event) => action && !isAlone && (event.preventDefault(), showFiles())}
      onClose={() => opened.set(undefined)}
    >
      <header>
        <strong>{action ? say(turnTitle(turn)) : title}</strong>
        {!action && (
          <select
            className="tandem-input"
            aria-label={say({ en: 'Turn', zh: '轮次' })}
            value={turn}
            onChange={({ target }) => opened.set({ session, turn: Number(target.value) })}
          >
            {brief?.turns.map(({ id, count }) => (
              <option key={id} value={id}>
                {say(turnTitle(id))} · {say(filesChanged(count))}
              </option>
            ))}
          </select>
        )}
        <IconButton
          label={say({ en: 'Close', zh: '关闭' })}
          icon={CROSS}
          onClick={() => dialog.current?.close()}
        />
      </header>
      {action ? (
        <Confirmation
          key={JSON.stringify(action)}
          {...{ session, turn, action }}
          workspace={brief?.workspace}
          onLeave={() => (isAlone ? dialog.current?.close() : showFiles())}
          onChoose={showFiles}
          onAct={(next) => opened.set({ ...state, action: next })}
        />
      ) : (
        <TurnFiles key={turn} {...state} />
      )}
      <UndoBar isDialogs />
    </dialog>
  )
}

export function ReviewDialog(): ReactNode {
  const state = useValue(opened)
  return state && <Dialog {...state} />
}
