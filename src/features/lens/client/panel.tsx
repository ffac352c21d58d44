import { useRef, useState, type CSSProperties, type KeyboardEvent, type ReactNode } from 'react'
import { useSay } from '../../../client/language.ts'
import { addedPanes } from '../../../client/panes.ts'
import { useValue } from '../../../client/value.ts'
import { durationOf } from '../../../core/text/language.ts'
import { Appearance } from './appearance.tsx'
import { Bar, Percent } from './bar.tsx'
import { Details } from './details.tsx'
import { Glance, Warnings } from './glance.tsx'
import { lightOf } from './light.tsx'
import type { LiveView } from './live.ts'
import { placement, translationTo, useMoving } from './placement.ts'
import { TitleBar, type Tab } from './title-bar.tsx'

const DETAILS: Tab = {
  id: 'details',
  label: { en: 'Details', zh: '详情' },
  icon: 'M2 3.5h.01M5 3.5h7M2 7h.01M5 7h7M2 10.5h.01M5 10.5h7',
}
const APPEARANCE: Tab = {
  id: 'appearance',
  label: { en: 'Appearance', zh: '外观' },
  icon: 'M1.5 4h5m3.4 0h2.6M1.5 10h2.6m3.4 0h5M8.2 2.3a1.7 1.7 0 1 0 .01 0M5.8 8.3a1.7 1.7 0 1 0 .01 0',
}

export function Panel({ sessionId, view }: { sessionId: string; view: LiveView }): ReactNode {
  const say = useSay()
  const panel = useRef<HTMLElement>(null)
  const moving = useMoving(panel)
  const { collapsed, at } = useValue(placement)
  const added = useValue(addedPanes)
  const [chosen, choose] = useState<string>()

  const { look } = view
  const isReady = view.state === 'ready'
  const tabs = [...(isReady ? [] : [DETAILS]), ...added, APPEARANCE]
  const open = collapsed ? undefined : tabs.find(({ id }) => id === chosen)
  const Added = added.find((pane) => pane === open)?.Content
  const hasBody = !collapsed && (!isReady || open !== undefined)
  const style = {
    '--tandem-lens-width': look.width ? `${look.width}px` : undefined,
    height: hasBody && look.height ? look.height : undefined,
    translate: at && translationTo(at),
  } as CSSProperties

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !open) return
    event.stopPropagation()
    panel.current?.querySelector<HTMLElement>(`[data-tab="${open.id}"]`)?.focus()
    choose(undefined)
  }

  function body(): ReactNode {
    if (Added) return <Added sessionId={sessionId} />
    if (open === APPEARANCE) return <Appearance look={look} />
    return open === DETAILS ? <Details view={view} /> : <Glance view={view} />
  }

  return (
    <section
      ref={panel}
      className="tandem-dock tandem-lens"
      style={style}
      data-light={lightOf(view)}
      data-moving={view.state === 'working' && !view.offline}
      data-floating={at !== undefined}
      data-size={look.size}
      data-density={look.density}
      data-background={look.background}
      aria-label={say({ en: 'Agent progress', zh: '智能体进度' })}
      onKeyDown={onKeyDown}
    >
      <TitleBar view={view} collapsed={collapsed} moving={moving} tabs={tabs} open={open} onChoose={choose} />
      {!collapsed && !isReady && (
        <div className="tandem-lens-gauge">
          <Bar view={view} />
          <Percent view={view} />
          <time className="tandem-lens-elapsed" title={say({ en: 'Elapsed time', zh: '已用时间' })}>
            {say(durationOf(view.elapsedMs))}
          </time>
        </div>
      )}
      {hasBody && (
        <div key={open?.id} className="tandem-lens-body" data-pane={open?.id}>
          <Warnings view={view} />
          {body()}
        </div>
      )}
    </section>
  )
}
