import { useRef, type ReactNode } from 'react'
import { Chevron, Icon, type Tone } from './controls.tsx'
import { useOpening } from './dock.tsx'
import { onEscape } from './escape.ts'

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

  function close(): void {
    setOpen(false)
    button.current?.focus()
  }

  return (
    <section
      className={`tandem-chips tandem-${id}`}
      aria-label={name}
      onKeyDown={(event) => onEscape(event, isOpen && close)}
    >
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
