// A place of our own in dsh's sidebar. From 0.2 it is a panel like dsh's own, and on rc.8 a button with a card.

import { useEffect, useRef, useState, type ComponentType, type ReactNode } from 'react'
import type { Localized } from '../../core/text/language.ts'
import { Floating } from '../floating.tsx'
import { useSay } from '../language.ts'
import { useValue, type Value } from '../value.ts'

export interface Panel {
  id: string
  label: Localized
  /** dsh draws the label beside it. */
  Icon: ComponentType
  /** `onLeave` is to be called when it shows a session. */
  Content: ComponentType<{ onLeave: () => void }>
}

export function PanelButton({
  panel,
  wide,
  opened,
}: {
  panel: Panel
  wide: boolean
  opened: Value<boolean>
}): ReactNode {
  const [label, isOpen] = [useSay()(panel.label), useValue(opened)]
  const [button, setButton] = useState<HTMLButtonElement | null>(null)
  const card = useRef<HTMLDivElement>(null)
  const close = (): void => opened.set(false)
  useEffect(() => card.current?.focus(), [isOpen])
  return (
    <>
      <button
        ref={setButton}
        type="button"
        className="tandem-sidebar-button"
        data-wide={wide}
        aria-label={wide ? undefined : label}
        title={wide ? undefined : label}
        aria-expanded={isOpen}
        onClick={() => opened.set(!isOpen)}
      >
        <panel.Icon />
        {wide && <span>{label}</span>}
      </button>
      {isOpen && button && (
        <Floating
          className="tandem-panel-card"
          anchor={button.getBoundingClientRect()}
          opener={button}
          onDismiss={close}
        >
          <div ref={card} tabIndex={-1}>
            <panel.Content onLeave={close} />
          </div>
        </Floating>
      )}
    </>
  )
}
