import type { ComponentType, ReactNode } from 'react'
import type { Localized } from '../core/text/language.ts'
import { useSay } from './language.ts'
import { Opener } from './opener.tsx'
import { createValue, useValue } from './value.ts'

/** A view that the progress panel opens in place of its rows. */
export interface Pane {
  id: string
  label: Localized
  /** An outline on a 14 by 14 grid, as SVG path data. */
  icon: string
  Content: ComponentType<{ sessionId: string }>
}

/** What other features have added to the panel: panes, and what follows a task's result. */
export const addedPanes = createValue<readonly Pane[]>([])
export const resultParts = createValue<
  readonly { id: string; Content: ComponentType<{ sessionId: string; turn: number }> }[]
>([])

export const hasPanel = createValue(false)

/** Without the panel, each pane has a chip. */
export function PaneChips({ sessionId }: { sessionId: string }): ReactNode {
  const [say, panes] = [useSay(), useValue(addedPanes)]
  return (
    !useValue(hasPanel) &&
    panes.map(({ id, label, icon, Content }) => (
      <Opener key={id} id={id} name={say(label)} icon={icon} label={say(label)}>
        <div className="tandem-strip tandem-open tandem-pane">
          <Content sessionId={sessionId} />
        </div>
      </Opener>
    ))
  )
}
