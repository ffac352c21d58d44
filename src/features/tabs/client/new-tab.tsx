import { useEffect, useRef, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react'
import { Icon } from '../../../client/controls.tsx'
import type { Workspace } from '../../../client/dsh/sessions.ts'
import { Floating, type Anchor } from '../../../client/floating.tsx'
import { useSay } from '../../../client/language.ts'
import { linkTo } from './address.ts'

const TAB_WITH_PLUS =
  'M3 2.2h8A1.5 1.5 0 0 1 12.5 3.7v6.6A1.5 1.5 0 0 1 11 11.8H3a1.5 1.5 0 0 1-1.5-1.5V3.7A1.5 1.5 0 0 1 3 2.2zM1.5 4.7h11M7 6.6v3.3M5.35 8.25h3.3'
const LABEL = { en: 'Session in a new tab', zh: '在新标签页新建会话' }
const STEPS: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 }

function Choices({ workspaces, onChoose }: { workspaces: Workspace[]; onChoose: () => void }): ReactNode {
  const say = useSay()
  const menu = useRef<HTMLDivElement>(null)
  useEffect(() => menu.current?.querySelector('a')?.focus(), [])

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const [step, links] = [STEPS[event.key], [...event.currentTarget.querySelectorAll('a')]]
    if (step === undefined) return
    event.preventDefault()
    links.at((links.indexOf(event.target as HTMLAnchorElement) + step) % links.length)?.focus()
  }

  const choices = [
    ...workspaces.map(({ id, title, path }) => ({ title, detail: path, href: linkTo({ workspace: id }) })),
    {
      title: say({ en: 'Blank tab', zh: '空白标签页' }),
      detail: say({ en: 'With no workspace', zh: '不选择工作区' }),
      href: linkTo({ session: '' }),
    },
  ]
  // Links, so that no pop-up blocker steps in. The new tab starts the session.
  return (
    <div ref={menu} role="menu" aria-label={say(LABEL)} onKeyDown={onKeyDown}>
      {choices.map(({ title, detail, href }) => (
        <a
          key={href}
          role="menuitem"
          className="tandem-tabs-choice"
          href={href}
          target="_blank"
          rel="noopener"
          onClick={onChoose}
        >
          {title}
          <small title={detail}>{detail}</small>
        </a>
      ))}
    </div>
  )
}

export function NewTab({ wide, workspaces }: { wide: boolean; workspaces: () => Workspace[] }): ReactNode {
  const label = useSay()(LABEL)
  const [menu, setMenu] = useState<{ anchor: Anchor; opener: HTMLElement }>()
  const close = (): void => setMenu(undefined)

  function onClick({ currentTarget: opener }: MouseEvent<HTMLElement>): void {
    if (workspaces().length === 0) open(linkTo({ session: '' }), '_blank', 'noopener')
    else setMenu(menu ? undefined : { anchor: opener.getBoundingClientRect(), opener })
  }

  return (
    <>
      <button
        type="button"
        className="tandem-sidebar-button"
        data-wide={wide}
        aria-label={label}
        title={wide ? undefined : label}
        aria-haspopup="menu"
        aria-expanded={menu !== undefined}
        onClick={onClick}
      >
        <Icon path={TAB_WITH_PLUS} />
        {wide && <span>{label}</span>}
      </button>
      {menu && (
        <Floating className="tandem-tabs-menu" {...menu} onDismiss={close}>
          <Choices workspaces={workspaces()} onChoose={close} />
        </Floating>
      )}
    </>
  )
}
