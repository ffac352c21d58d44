// What an undo or a redo will do, and then what it did.

import { useEffect, useState, type ReactNode } from 'react'
import { ErrorLine } from '../../../client/controls.tsx'
import { useSay } from '../../../client/language.ts'
import { request, type Reply } from '../../../client/request.ts'
import { shownPath } from '../../../services/workspace/wording.ts'
import type { UndoReply } from '../contract.ts'
import { DIRECTIONS, DOUBTS, EFFECTS, OBSTACLES, RUNNING, summaryOf } from '../wording.ts'
import type { Action } from './state.ts'

const LISTED_MAX = 500
const TIMEOUT_MS = 300_000

interface ConfirmationProps {
  session: string
  turn: number
  action: Action
  workspace: string | undefined
  onLeave: () => void
  onChoose: () => void
  onAct: (action: Action) => void
}

const send = (
  session: string,
  turn: number,
  { direction, ...rest }: Action,
  more: object,
): Promise<Reply<UndoReply>> =>
  request(`/review/${direction}`, 'POST', { session, turn, ...rest, ...more }, TIMEOUT_MS)

export function Confirmation({
  session,
  turn,
  action,
  workspace,
  onLeave,
  onChoose,
  onAct,
}: ConfirmationProps): ReactNode {
  const say = useSay()
  const { direction } = action
  const [reply, setReply] = useState<Reply<UndoReply>>()
  const [stage, setStage] = useState<'planned' | 'working' | 'done'>('planned')
  useEffect(() => void send(session, turn, action, { preview: true }).then(setReply), [session, turn, action])

  const outcome = reply?.ok ? reply : undefined
  const isDone = stage === 'done'
  const verb = say(DIRECTIONS[direction])

  async function confirm(): Promise<void> {
    setStage('working')
    setReply(await send(session, turn, action, { stop: outcome?.isRunning }))
    setStage('done')
  }

  return (
    <>
      <div className="tandem-review-body">
        <p role="status">{outcome ? say(summaryOf(outcome, !isDone)) : !reply && '…'}</p>
        <ErrorLine>{reply?.ok === false ? reply.error : undefined}</ErrorLine>
        {outcome?.isRunning && <p>{say(RUNNING)}</p>}
        {action.force && !isDone && (
          <p>
            {say({
              en: 'The later changes in it will be written over. That can be taken back too.',
              zh: '其中后来的改动会被覆盖，此操作同样可以还原。',
            })}
          </p>
        )}
        <ul>
          {outcome?.left.slice(0, LISTED_MAX).map(({ path, obstacle }) => (
            <li key={path} className="tandem-review-head">
              <span className="tandem-tag">{say({ en: 'left alone', zh: '保持原样' })}</span>
              <span className="tandem-review-name">
                {shownPath(workspace, path)} <small>{say(OBSTACLES[obstacle])}</small>
              </span>
              {(obstacle === 'changed-since' || obstacle === 'in-doubt') &&
                (isDone || outcome.done.length === 0) && (
                  <button
                    type="button"
                    className="tandem-link"
                    onClick={() => onAct({ ...action, paths: [path], force: obstacle === 'changed-since' })}
                  >
                    {say({ en: `${verb} it anyway…`, zh: `仍然${verb}…` })}
                  </button>
                )}
            </li>
          ))}
          {outcome?.done.slice(0, LISTED_MAX).map(({ path, effect, isInDoubt }) => (
            <li key={path} className="tandem-review-head">
              <span className="tandem-tag">{say(EFFECTS[effect][isDone ? 'done' : 'planned'])}</span>
              <span className="tandem-review-name">
                {shownPath(workspace, path)} {isInDoubt && !isDone && <small>{say(DOUBTS.likely)}</small>}
              </span>
            </li>
          ))}
        </ul>
      </div>
      <footer>
        <button type="button" className="tandem-link" onClick={onChoose}>
          {say({ en: 'Choose files or hunks…', zh: '选择文件或片段…' })}
        </button>
        <button type="button" className="tandem-button" onClick={onLeave}>
          {say(isDone ? { en: 'Done', zh: '完成' } : { en: 'Cancel', zh: '取消' })}
        </button>
        {!isDone && (
          <button
            type="button"
            className="tandem-button"
            data-primary
            disabled={stage === 'working' || !outcome?.done.length}
            onClick={() => void confirm()}
          >
            {outcome?.isRunning ? say({ en: `Stop and ${verb.toLowerCase()}`, zh: `停止并${verb}` }) : verb}
          </button>
        )}
      </footer>
    </>
  )
}
