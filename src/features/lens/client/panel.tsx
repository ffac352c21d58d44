import { useEffect, useRef, useState, type CSSProperties, type ReactNode } from 'react'
import { closePart, openPart } from '../../../client/dock.tsx'
import { room } from '../../../client/dsh/room.ts'
import { onEscape } from '../../../client/escape.ts'
import { useSay } from '../../../client/language.ts'
import { addedPanes } from '../../../client/panes.tsx'
import { useValue } from '../../../client/value.ts'
import { durationOf } from '../../../core/text/language.ts'
import { Appearance } from './appearance.tsx'
import { Bar, Percent } from './bar.tsx'
import { Details } from './details.tsx'
import { Glance, Warnings } from './glance.tsx'
import { lightOf } from './light.tsx'
import type { LiveView } from './live.ts'
import { place, placement, startsCollapsed, translationTo, useMoving } from './placement.ts'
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
  const [{ collapsed: chosenCollapsed, at }, isCollapsedAtFirst] = [
    useValue(placement),
    useValue(startsCollapsed),
  ]
  const [added, openId, { floor = innerHeight, floating } = {}] = [
    useValue(addedPanes),
    useValue(openPart),
    useValue(room),
  ]
  /** The task that has ended, and whose rows the person has asked for. */
  const [unfolded, setUnfolded] = useState<number>()

  const { look, result } = view
  const isReady = view.state === 'ready'
  const tabs = [...(isReady ? [] : [DETAILS]), ...added, APPEARANCE]
  const open = tabs.find(({ id }) => id === openId)
  const Added = added.find((pane) => pane === open)?.Content
  const wantsRows = result ? unfolded === result.turn : !(chosenCollapsed ?? isCollapsedAtFirst)
  // Another strip's list has the room while it is open.
  const hasBody = open !== undefined || (wantsRows && !isReady && (at !== undefined || !openId))
  const choose = (id: string | undefined): void => openPart.set(id)
  const style = {
    '--tandem-lens-width': look.width ? `${look.width}px` : undefined,
    // A Chinese character is as wide as two others.
    '--tandem-lens-result-width': result && `${result.line.replace(/\p{sc=Han}/gu, '..').length}ch`,
    '--tandem-open-height': at && floating && `${floating}px`,
    height: hasBody && look.height ? look.height : undefined,
    translate: at && translationTo(at, floor),
  } as CSSProperties

  // Details goes when a task gives way to the ready state.
  useEffect(() => (isReady ? closePart(DETAILS.id) : undefined), [isReady])

  function toggle(): void {
    choose(undefined)
    if (result) setUnfolded(hasBody ? undefined : result.turn)
    else if (!isReady) place({ collapsed: hasBody })
  }

  function closePane(): void {
    panel.current?.querySelector<HTMLElement>(`[data-tab="${openId}"]`)?.focus()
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
      className={`tandem-strip tandem-lens${hasBody ? ' tandem-open' : ''}`}
      data-idle={isReady && !result}
      style={style}
      data-ended={result !== undefined}
      data-light={lightOf(view)}
      data-moving={view.state === 'working' && !view.offline}
      data-floating={at !== undefined}
      data-size={look.size}
      data-density={look.density}
      data-background={look.background}
      aria-label={say({ en: 'Agent progress', zh: '智能体进度' })}
      onKeyDown={(event) => onEscape(event, open && closePane)}
    >
      <TitleBar
        {...{ sessionId, view, moving, open }}
        collapsed={!hasBody}
        tabs={hasBody || isReady ? tabs : tabs.slice(0, -1)}
        onChoose={choose}
        onToggle={toggle}
      />
      {hasBody && !isReady && !open && (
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
