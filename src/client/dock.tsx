// All of our strips above the composer, which share one height. Only one of them is open at a time.

import { useEffect, useRef, type ComponentType, type CSSProperties, type ReactNode } from 'react'
import type { ComposerProps } from './dsh/composer.ts'
import { room, useRoomFrom } from './dsh/room.ts'
import { createValue, useValue } from './value.ts'

export interface Strip {
  id: string
  order: number
  Content: ComponentType<ComposerProps>
}

export const strips = createValue<readonly Strip[]>([])

/** The id of the list or pane that is open. Its element has the class `tandem-open`. */
export const openPart = createValue<string | undefined>(undefined)

export function closePart(id: string): void {
  if (openPart.get() === id) openPart.set(undefined)
}

export function useOpening(id: string): [isOpen: boolean, setOpen: (isOpen: boolean) => void] {
  const setOpen = (isOpen: boolean): void => (isOpen ? openPart.set(id) : closePart(id))
  useEffect(() => () => closePart(id), [id])
  return [useValue(openPart) === id, setOpen]
}

export function Dock(props: ComposerProps): ReactNode {
  const dock = useRef<HTMLDivElement>(null)
  useRoomFrom(dock)
  useEffect(() => () => openPart.set(undefined), [])
  const { all, open } = useValue(room) ?? {}
  const style = { maxHeight: all, '--tandem-open-height': open && `${open}px` } as CSSProperties
  return (
    <div ref={dock} className="tandem-dock" style={style}>
      {useValue(strips)
        .toSorted((left, right) => left.order - right.order)
        .map(({ id, Content }) => (
          <Content key={id} {...props} />
        ))}
    </div>
  )
}
