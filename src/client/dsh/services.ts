// The parts of dsh's page that we touch, in the forms of 0.1.0-rc.8 and of 0.2.x. Optional members exist in only one.

import type { ComponentType } from 'react'

type Dispose = () => unknown

export interface SlotOptions {
  name: string
  id?: string
  order?: number
  /** In place of `id`, for a slot with one entry for each kind of row. */
  key?: string
  label?: () => string
}

interface Observable<State> {
  getSnapshot: () => State
  subscribe: (listener: () => void) => Dispose
}

interface RowRegistry {
  register: (definition: object) => Dispose
}

export interface DshClientServices {
  slots: {
    /** Waits for the slot to exist, for ever if this version of dsh has none. */
    inject: (name: string, register: () => Dispose) => unknown
    register: (options: SlotOptions, component: ComponentType<never>) => Dispose
  }
  sessions: {
    list: Observable<{
      phase: string
      current?: string
      byId: Record<
        string,
        {
          id: string
          blank?: boolean
          displayTitle?: string
          cwd?: string
          origin?: string
          parentId?: string
          retainedBy?: { mainView?: number }
        }
      >
    }>
    create: (options: { workspaceId: string; sessionId?: string }) => Promise<string>
    refreshSubagents?: (parentId: string) => Promise<void>
    open?: (id: string) => void
    clear?: () => void
  }
  workspaces: {
    list: Observable<{
      items: { workspaceId: string; title?: string; path: string; sessionIds?: string[] }[]
      phase?: string
      archivedSessionIds?: string[]
    }>
    connectWorkspace?: (workspaceId: string) => Promise<string>
  }
  commandUi: {
    candidates?: (
      session: unknown,
      request: { query: string },
    ) => Promise<{ name: string; description?: string }[]>
  }
  documentPreviews: { register: (definition: object) => Dispose }
  uiWorkspace: { openSession: (id: string) => void; clearMain?: () => void }
  layout: {
    panelInfo?: Observable<{ activePanelId: string | null }>
    selectPanel?: (id: string | null) => void
  }
  conversationEvents: RowRegistry
  uiConversation: { events: RowRegistry }
}

export interface DshClient {
  effect: (start: () => Dispose) => unknown
  get: <Name extends keyof DshClientServices>(name: Name) => DshClientServices[Name] | undefined
  inject: <Name extends keyof DshClientServices>(
    names: [Name],
    apply: (ctx: Pick<DshClientServices, Name>) => void,
  ) => { dispose: Dispose }
}
