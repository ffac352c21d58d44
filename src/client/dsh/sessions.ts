import type { Scope } from '../../core/runtime/scope.ts'
import { createSignal } from '../../core/runtime/signal.ts'
import { closeDialogs, DIALOG } from './dialogs.ts'
import { wrapMethod } from './wrap.ts'
import type { DshClient, DshClientServices } from './services.ts'

export interface Workspace {
  id: string
  title: string
  path: string
}

/** The sessions as this tab knows them. */
export interface PageSessions {
  /** False until the list has loaded. */
  isReady: () => boolean
  knows: (id: string) => boolean
  /** dsh lists such a session, but closes it as soon as it is opened. */
  isArchived: (id: string) => boolean
  /** The one that this tab shows. */
  current: () => string | undefined
  /** The same, unless a dialog, a full panel or a full-screen pane covers it. */
  inView: () => string | undefined
  /** The session whose terminal pane holds an event's target, if any does. */
  terminalAt: (target: EventTarget | null) => string | undefined
  onChange: (listener: () => unknown) => void
  /** Shows a known session or, where dsh can, none. */
  show: (id: string | undefined) => Promise<void>
  /** The same for a click of the person's, which also closes what would cover it. */
  reveal: (id: string) => Promise<void>
  /** Its title as the sidebar has it, and the name of its workspace's folder. */
  describe: (id: string) => { title?: string | undefined; folder?: string | undefined }
  /** Hears when any of our features is about to show a session. */
  onShow: (listener: () => unknown) => void
  workspaces: () => Workspace[]
  /** The workspace of a session in which nothing has been said. */
  workspaceOfBlank: (id: string) => string | undefined
  /** dsh's New Session reuses a blank one. This has it make another wherever `isTaken` says so. */
  avoidTakenBlanks: (isTaken: (id: string) => Promise<boolean>) => void
  /** Always a new one: dsh's own button hands every tab the same empty session. */
  create: (workspaceId: string) => Promise<string>
}

const FULL_SCREEN_PANE = 'data-rightbar-fullscreen'
const TERMINAL_PANE = '[data-sidebar-terminal]'

const showing = createSignal()

export function sessionsOf(
  ctx: DshClient,
  scope: Scope,
  sessions: DshClientServices['sessions'],
): PageSessions {
  const list = () => sessions.list.getSnapshot()
  const workspaces = () => ctx.get('workspaces')?.list
  const panels = () => ctx.get('layout')?.panelInfo
  const current = (): string | undefined =>
    list().current ?? Object.values(list().byId).find(({ retainedBy }) => retainedBy?.mainView)?.id

  async function show(id: string | undefined): Promise<void> {
    const navigation = ctx.get('uiWorkspace')
    if (id === undefined) return navigation ? navigation.clearMain?.() : sessions.clear?.()
    // dsh takes a subagent for an ordinary session unless it has its parent's list of them.
    const { origin, parentId } = list().byId[id] ?? {}
    if (origin === 'subagent' && parentId) await sessions.refreshSubagents?.(parentId)
    showing.emit()
    if (navigation) navigation.openSession(id)
    else sessions.open?.(id)
  }

  return {
    isReady: () => list().phase === 'ready' && workspaces()?.getSnapshot().phase !== 'pending',
    isArchived: (id) => workspaces()?.getSnapshot().archivedSessionIds?.includes(id) ?? false,
    knows: (id) => Object.hasOwn(list().byId, id),
    current,
    inView: () =>
      panels()?.getSnapshot().activePanelId || document.querySelector(`[${FULL_SCREEN_PANE}], ${DIALOG}`)
        ? undefined
        : current(),
    terminalAt: (target) =>
      target instanceof Element && target.closest(TERMINAL_PANE) ? current() : undefined,
    onChange(listener) {
      // dsh calls from the middle of opening a session, and would undo another that the listener opened then.
      const afterwards = scope.guard(() => Promise.resolve().then(scope.guard(listener)))
      for (const source of [sessions.list, workspaces(), panels()])
        if (source) scope.defer(source.subscribe(afterwards))
      const observer = new MutationObserver(afterwards)
      observer.observe(document.body, { subtree: true, attributeFilter: [FULL_SCREEN_PANE] })
      scope.defer(() => observer.disconnect())
    },
    onShow: (listener) => showing.listen(scope, listener),
    show,
    reveal: (id) => (closeDialogs(), show(id)),
    describe(id) {
      const { displayTitle: title, cwd } = list().byId[id] ?? {}
      return { title, folder: cwd?.split(/[/\\]/).findLast(Boolean) }
    },
    workspaces: () =>
      (workspaces()?.getSnapshot().items ?? []).map(({ workspaceId, title, path }) => ({
        id: workspaceId,
        title: title ?? path,
        path,
      })),
    create: (workspaceId) => sessions.create({ workspaceId }),
    workspaceOfBlank: (id) =>
      list().byId[id]?.blank
        ? workspaces()
            ?.getSnapshot()
            .items.find(({ sessionIds }) => sessionIds?.includes(id))?.workspaceId
        : undefined,
    avoidTakenBlanks(isTaken) {
      // 0.2 names the session that it would reuse, and rc.8 returns it.
      wrapMethod(scope, sessions, 'create', async (create, { sessionId, ...rest }) =>
        create(sessionId === undefined || (await isTaken(sessionId)) ? rest : { ...rest, sessionId }),
      )
      wrapMethod(scope, ctx.get('workspaces'), 'connectWorkspace', async (connect, workspaceId) => {
        const id = await connect(workspaceId)
        return (await isTaken(id)) ? sessions.create({ workspaceId }) : id
      })
    },
  }
}
