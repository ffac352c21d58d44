import type { ReactNode } from 'react'
import { Chevron, Icon } from '../../../client/controls.tsx'
import { useSay } from '../../../client/language.ts'
import { resultParts, type Pane } from '../../../client/panes.tsx'
import { useValue } from '../../../client/value.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { TaskKind } from '../contract.ts'
import { Bar, Percent } from './bar.tsx'
import { Light } from './light.tsx'
import type { LiveView } from './live.ts'
import type { useMoving } from './placement.ts'

export type Tab = Omit<Pane, 'Content'>

const KINDS: Record<TaskKind, Localized> = {
  drawing: { en: 'Drawing', zh: '绘图' },
  coding: { en: 'Coding', zh: '编程' },
  document: { en: 'Document', zh: '文档' },
  data: { en: 'Data', zh: '数据' },
  research: { en: 'Research', zh: '调研' },
  setup: { en: 'Setup', zh: '配置' },
  general: { en: 'Task', zh: '任务' },
}

const GRIP = 'M5 3h.01M9 3h.01M5 7h.01M9 7h.01M5 11h.01M9 11h.01'
const MOVE = { en: 'Move the panel', zh: '移动面板' }
const HOW_TO_MOVE = {
  en: 'Drag, or use the arrow keys. A double click or Enter docks it again.',
  zh: '拖动或用方向键移动；双击或按回车放回原位。',
}

function Headline({ view, collapsed }: { view: LiveView; collapsed: boolean }): ReactNode {
  const say = useSay()
  const {
    result,
    warnings: [warning],
  } = view
  if (view.state === 'ready' && !result) return <span className="tandem-lens-headline" />
  const text = result?.line ?? (collapsed ? (warning ?? view.doing) : view.request)
  return (
    <span
      className="tandem-lens-headline"
      title={text}
      data-warning={result ? result.tone === 'bad' : collapsed && warning !== undefined}
    >
      {!collapsed && !result && <span className="tandem-lens-tag">{say(KINDS[view.kind])}</span>}
      {text}
    </span>
  )
}

interface TitleBarProps {
  sessionId: string
  view: LiveView
  collapsed: boolean
  moving: ReturnType<typeof useMoving>
  tabs: Tab[]
  open: Tab | undefined
  onChoose: (id: string | undefined) => void
  onToggle: () => void
}

export function TitleBar({
  sessionId,
  view,
  collapsed,
  moving,
  tabs,
  open,
  onChoose,
  onToggle,
}: TitleBarProps): ReactNode {
  const say = useSay()
  const [{ result }, parts] = [view, useValue(resultParts)]
  const toggle = say(collapsed ? { en: 'Expand', zh: '展开' } : { en: 'Collapse', zh: '收起' })

  return (
    <div className="tandem-lens-title" {...moving.titleBar}>
      <button
        type="button"
        className="tandem-tool"
        data-grip
        aria-label={say(MOVE)}
        title={say(HOW_TO_MOVE)}
        {...moving.grip}
      >
        <Icon path={GRIP} />
      </button>
      <Light view={view} />
      <Headline view={view} collapsed={collapsed} />
      {result &&
        parts.map(({ id, Content }) => <Content key={id} sessionId={sessionId} turn={result.turn} />)}
      {(collapsed || open) && view.state !== 'ready' && (
        <>
          <Bar view={view} />
          <Percent view={view} />
        </>
      )}
      <span className="tandem-lens-tools">
        {tabs.map((tab) => (
          <button
            key={tab.id}
            type="button"
            className="tandem-tool"
            data-tab={tab.id}
            aria-pressed={tab === open}
            aria-label={say(tab.label)}
            title={say(tab.label)}
            onClick={() => onChoose(tab === open ? undefined : tab.id)}
          >
            <Icon path={tab.icon} />
            <span>{say(tab.label)}</span>
          </button>
        ))}
        {(view.state !== 'ready' || open) && (
          <button
            type="button"
            className="tandem-tool"
            aria-label={toggle}
            title={toggle}
            aria-expanded={!collapsed}
            onClick={onToggle}
          >
            <Chevron open={collapsed} />
          </button>
        )}
      </span>
    </div>
  )
}
