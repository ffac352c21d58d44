// dsh hides everything above the composer while it asks the person something: just when "Waiting for you" matters.

import { useEffect, useRef, type ReactNode } from 'react'
import type { SessionProps } from '../../../client/dsh/page.tsx'
import { createValue, useValue } from '../../../client/value.ts'
import { Percent } from './bar.tsx'
import { Light, lightOf } from './light.tsx'
import { useLiveView, type LiveView } from './live.ts'
import { Panel } from './panel.tsx'
import { placement } from './placement.ts'

/** The view of the panel that is hidden, if one is. */
const displaced = createValue<{ sessionId: string; view: LiveView } | undefined>(undefined)
const isMountHidden = createValue(false)

export function PanelMount({ sessionId }: SessionProps): ReactNode {
  const mount = useRef<HTMLDivElement>(null)
  const view = useLiveView(sessionId)
  const isHidden = useValue(isMountHidden)

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => isMountHidden.set(entry?.contentRect.width === 0))
    if (mount.current?.parentElement) observer.observe(mount.current.parentElement)
    return () => observer.disconnect()
  }, [])
  useEffect(() => displaced.set(isHidden && view ? { sessionId, view } : undefined))
  useEffect(() => () => displaced.set(undefined), [])

  return (
    <div ref={mount} className="tandem-lens-mount">
      {view && <Panel sessionId={sessionId} view={view} />}
    </div>
  )
}

/** Beside the session's title: the light of a docked panel, or a floating panel where it was. */
export function StandIn(): ReactNode {
  const [hidden, { at }] = [useValue(displaced), useValue(placement)]
  if (!hidden) return null
  if (at) return <Panel {...hidden} />
  return (
    hidden.view.state !== 'ready' && (
      <span className="tandem-lens-pill" data-light={lightOf(hidden.view)}>
        <Light view={hidden.view} />
        <Percent view={hidden.view} />
      </span>
    )
  )
}
