import { useRef, type KeyboardEvent, type ReactNode } from 'react'
import { Chevron, Icon, type Tone } from './controls.tsx'
import { useOpening } from './dock.tsx'

interface OpenerProps {
  id: string
  /** Of the region, for a screen reader. */
  name: string
  icon: string
  label: string
  tone?: Tone
  children: ReactNode
}

/** A chip in the dock, and what it opens. */
export function Opener({ id, name, icon, label, tone = 'idle', children }: OpenerProps): ReactNode {
  const [isOpen, setOpen] = useOpening(id)
  const button = useRef<HTMLButtonElement>(null)

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !isOpen || event.nativeEvent.isComposing) return
    event.stopPropagation()
    setOpen(false)
    button.current?.focus()
  }

  return (
    <section className={`tandem-chips tandem-${id}`} aria-label={name} onKeyDown={onKeyDown}>
      <button
        ref={button}
        type="button"
        className="tandem-chip"
        data-tone={tone}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <Icon path={icon} />
        <span aria-live="polite">{label}</span>
        <Chevron open={!isOpen} />
      </button>
      {isOpen && children}
    </section>
  )
}
