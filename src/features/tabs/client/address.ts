// dsh remembers one session for all tabs. A tab's own is kept in its address.

import type { PageSessions } from '../../../client/dsh/sessions.ts'
import type { Scope } from '../../../core/runtime/scope.ts'
import type { Localized } from '../../../core/text/language.ts'

/** `session` opens one, or none when it is empty. `workspace` starts a new one there. */
type Target = { session: string } | { workspace: string }

/** Without the rest of the present address, which may hold a sign-in token. */
export const linkTo = (target: Target): string =>
  `${location.origin}${location.pathname}?${new URLSearchParams(target)}`

function writeAddress(session: string | undefined): void {
  const address = new URL(location.href)
  address.searchParams.delete('workspace')
  if (session === undefined) address.searchParams.delete('session')
  else address.searchParams.set('session', session)
  if (address.href !== location.href) history.replaceState(history.state, '', address)
}

/** Opens what the address names, and from then on keeps the address equal to the tab's session. */
export function followAddress(
  scope: Scope,
  sessions: PageSessions,
  isTaken: (session: string) => Promise<boolean>,
  onProblem: (problem: Localized | undefined) => void,
): void {
  const query = new URLSearchParams(location.search)
  /** `blank` holds off dsh, which opens a session by itself in a tab that has none, until the person acts. */
  let phase: 'waiting' | 'opening' | 'blank' | 'following' = 'waiting'
  let shown: string | undefined

  function stayBlank(problem?: Localized): void {
    phase = 'blank'
    onProblem(problem)
    scope.run(() => sessions.show(undefined))
    for (const type of ['pointerdown', 'keydown'])
      addEventListener(type, () => (phase = 'following'), { capture: true, once: true, signal: scope.signal })
  }

  async function open(id: string): Promise<void> {
    if (id === '') return stayBlank()
    if (!sessions.knows(id))
      return stayBlank({
        en: `There is no session “${id.slice(0, 60)}”. It may have been deleted, or belong to another dsh.`,
        zh: `找不到会话“${id.slice(0, 60)}”。它可能已被删除，或属于另一个 dsh。`,
      })
    if (sessions.isArchived(id))
      return stayBlank({ en: 'That session has been archived.', zh: '这个会话已归档。' })
    await sessions.show(id)
    phase = 'following'
  }

  /** The session that dsh remembers may be the blank one of another tab. */
  async function openRemembered(): Promise<void> {
    const current = sessions.current() ?? ''
    const workspace = sessions.workspaceOfBlank(current)
    const own =
      workspace && (await isTaken(current)) && (await sessions.create(workspace).catch(() => undefined))
    if (own && !scope.closed) await sessions.show(own)
    phase = 'following'
  }

  async function arrive(): Promise<void> {
    phase = 'opening'
    const [session, workspace] = [query.get('session'), query.get('workspace')]
    if (session !== null) await open(session.trim())
    else if (workspace === null) await openRemembered()
    else if (!sessions.workspaces().some(({ id }) => id === workspace))
      stayBlank({ en: 'There is no such workspace.', zh: '找不到这个工作区。' })
    else {
      const created = await sessions.create(workspace).catch((error: unknown) => ({ cause: String(error) }))
      if (scope.closed) return
      if (typeof created === 'string') await open(created)
      else
        stayBlank({
          en: `No session could be started. ${created.cause}`,
          zh: `无法新建会话。${created.cause}`,
        })
    }
    onChange()
  }

  function onChange(): void {
    if (phase === 'waiting' && sessions.isReady()) return scope.run(arrive)
    const current = sessions.current()
    if (phase === 'blank' && current !== undefined) scope.run(() => sessions.show(undefined))
    if (phase !== 'following' || current === shown) return
    // While it reconnects, dsh shows no session and knows none. That is no choice of the person's.
    if (current === undefined && !sessions.knows(shown ?? '')) return
    shown = current
    writeAddress(current ?? '')
    onProblem(undefined)
  }

  sessions.onChange(onChange)
  sessions.onShow(() => phase === 'blank' && (phase = 'following'))
  // Left behind, it would go stale and pull the tab back when the feature is switched on again.
  scope.defer(() => writeAddress(undefined))
  onChange()
}
