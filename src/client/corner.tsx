import type { ComponentType, ReactNode } from 'react'
import { createValue, useValue } from './value.ts'

export const cornerParts = createValue<readonly { id: string; order: number; Content: ComponentType }[]>([])

/** All that we keep at the top right shares one box, so that no part can cover another. */
export function Corner(): ReactNode {
  const parts = useValue(cornerParts).toSorted((left, right) => left.order - right.order)
  return (
    parts.length > 0 && (
      <div className="tandem-corner">
        {parts.map(({ id, Content }) => (
          <Content key={id} />
        ))}
      </div>
    )
  )
}
