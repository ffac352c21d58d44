import { useState, type MouseEvent, type ReactNode } from 'react'

export type Tone = 'idle' | 'busy' | 'good' | 'warn' | 'bad'

/** A coloured dot that never stands without its words. */
export function StatusLight({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <span className="tandem-status" data-tone={tone}>
      {children}
    </span>
  )
}

interface SwitchProps {
  checked: boolean
  label: string
  id?: string
  onChange: (checked: boolean) => void
}

export function Switch({ checked, label, id, onChange }: SwitchProps): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      className="tandem-switch"
      id={id}
      aria-checked={checked}
      aria-label={label}
      onClick={() => onChange(!checked)}
    />
  )
}

export function Chevron({ open }: { open: boolean }): ReactNode {
  return (
    <svg className="tandem-chevron" data-open={open} viewBox="0 0 14 14" aria-hidden="true">
      <path d="M3 5l4 4 4-4" />
    </svg>
  )
}

/** Its content is not drawn, and so asks the host for nothing, until it is open. */
export function Disclosure({
  label,
  startsOpen = false,
  mayFold,
  children,
}: {
  label: string
  startsOpen?: boolean
  mayFold?: () => Promise<boolean>
  children: ReactNode
}): ReactNode {
  const [chosen, setOpen] = useState<boolean>()
  const isOpen = chosen ?? startsOpen

  async function toggle({ currentTarget: button }: MouseEvent): Promise<void> {
    if (isOpen && mayFold && !(await mayFold())) return
    setOpen(!isOpen)
    // A chat that is scrolled to its end stays there as it grows, which can push the button out of view.
    requestAnimationFrame(() => requestAnimationFrame(() => button.scrollIntoView({ block: 'nearest' })))
  }

  return (
    <>
      <button
        type="button"
        className="tandem-link tandem-disclosure"
        aria-expanded={isOpen}
        onClick={(event) => void toggle(event)}
      >
        {label}
        <Chevron open={isOpen} />
      </button>
      {isOpen && children}
    </>
  )
}

/** `path` is an outline on a 14 by 14 grid. */
export function Icon({ path }: { path: string }): ReactNode {
  return (
    <svg className="tandem-icon" viewBox="0 0 14 14" aria-hidden="true">
      <path d={path} />
    </svg>
  )
}

export const CROSS = 'M3.5 3.5l7 7m0-7l-7 7'
export const PENCIL =
  'M2 12l.6-2.8 6.9-6.9a1.1 1.1 0 011.5 0l.7.7a1.1 1.1 0 010 1.5L4.8 11.4zM8.5 3.3l2.2 2.2'
export const BIN = 'M2.3 3.8h9.4M5.4 3.8v-2h3.2v2M3.6 3.8l.5 8.4h5.8l.5-8.4'

export function IconButton({
  label,
  icon,
  onClick,
}: {
  label: string
  icon: string
  onClick: () => void
}): ReactNode {
  return (
    <button type="button" className="tandem-tool" aria-label={label} title={label} onClick={onClick}>
      <Icon path={icon} />
    </button>
  )
}

export function ErrorLine({ children }: { children: string | undefined }): ReactNode {
  return (
    children && (
      <p role="alert" className="tandem-error">
        {children}
      </p>
    )
  )
}
