import type { ReactNode } from 'react'
import { Icon } from '../../../client/controls.tsx'
import { useSay } from '../../../client/language.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { LensState, LensView, StepStatus } from '../contract.ts'
import { CallLine } from './call-line.tsx'
import type { LiveView } from './live.ts'
import { Mark } from './marks.tsx'

const SPARK = 'M7 1.8c.5 3.2 2 4.7 5.2 5.2C9 7.5 7.5 9 7 12.2 6.5 9 5 7.5 1.8 7 5 6.5 6.5 5 7 1.8z'
const CAUTION = 'M7 1.9l5.5 9.8h-11zM7 5.8v2.3m0 1.8h.01'
const BRANCH = 'M3.5 2.5v4a2 2 0 0 0 2 2H11M8.7 6l2.5 2.5L8.7 11'

const ENDINGS: Partial<Record<LensState, StepStatus>> = { done: 'done', stopped: 'skipped', failed: 'failed' }

export function Warnings({ view }: { view: LensView }): ReactNode {
  return view.warnings.map((warning) => (
    <p key={warning} role="alert" className="tandem-lens-warning">
      <Icon path={CAUTION} />
      {warning}
    </p>
  ))
}

function Row({
  name,
  label,
  status,
  children,
}: {
  name: string
  label: Localized
  status: StepStatus
  children: ReactNode
}): ReactNode {
  return (
    <div className="tandem-lens-row" data-row={name}>
      <dt>
        <Mark status={status} silent />
        {useSay()(label)}
      </dt>
      <dd>{children}</dd>
    </div>
  )
}

export function Glance({ view }: { view: LiveView }): ReactNode {
  const say = useSay()
  const { look, previews, step, doing } = view
  const ending = view.state === 'done' && view.result?.tone !== 'good' ? 'skipped' : ENDINGS[view.state]
  // A to-do list has dsh's own strip.
  const showsStep = view.estimated && step !== '' && step !== doing
  const thought =
    look.density === 'detailed' ? view.summary : look.showThinking && view.thinking !== doing && view.thinking

  return (
    <>
      <dl className="tandem-lens-rows">
        {view.done && (
          <Row name="done" label={{ en: 'Done', zh: '已完成' }} status={view.doneStatus}>
            <CallLine title={view.done} preview={previews.done} />
          </Row>
        )}
        <Row
          name="doing"
          label={ending ? { en: 'Result', zh: '结果' } : { en: 'Doing', zh: '正在做' }}
          status={ending ?? 'active'}
        >
          <CallLine title={doing} preview={previews.doing} />
          {showsStep && <span className="tandem-lens-tag">{step}</span>}
        </Row>
        {view.next && (
          <Row name="next" label={{ en: 'Next', zh: '下一步' }} status="pending">
            <CallLine
              title={
                view.isNextGuess
                  ? say({ en: `Perhaps: ${view.next}`, zh: `可能是：${view.next}` })
                  : view.next
              }
            />
          </Row>
        )}
      </dl>
      {view.subagents.map(({ task, doing: itsCall }, index) => (
        <div key={index} className="tandem-lens-aside">
          <Icon path={BRANCH} />
          <CallLine title={say({ en: `Subagent: ${itsCall}`, zh: `子智能体：${itsCall}` })} preview={task} />
        </div>
      ))}
      {thought && (
        <p className="tandem-lens-aside" data-row="thinking">
          <Icon path={SPARK} />
          {thought}
        </p>
      )}
    </>
  )
}
