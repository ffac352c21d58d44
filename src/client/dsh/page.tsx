import { Component, useMemo, useState, type ComponentType, type ReactNode } from 'react'
import type { Scope } from '../../core/runtime/scope.ts'
import type { Localized } from '../../core/text/language.ts'
import { cornerParts } from '../corner.tsx'
import { Dock, strips } from '../dock.tsx'
import { pageLanguage } from '../language.ts'
import { addedPanes, resultParts, type Pane } from '../panes.tsx'
import { settingsParts, type SettingsPart } from '../settings-page/parts.ts'
import { createValue, type Value } from '../value.ts'
import type { Composer, ComposerProps } from './composer.ts'
import { filePreviewOf, type FileProps } from './file-preview.tsx'
import layoutStyles from './layout.css'
import { ColumnSize, markFullPanels } from './layout.tsx'
import { defineNoticeRow, NOTICE_ROW, noticeRowOf, type NoticesProps } from './notices.tsx'
import { PanelButton, type Panel } from './panels.tsx'
import {
  defineReplyRow,
  lastRepliesOf,
  turnAround,
  type ReplyRowProps,
  type TurnEndProps,
} from './replies.ts'
import type { DshClient, DshClientServices, SlotOptions } from './services.ts'
import { sessionsOf, type PageSessions } from './sessions.ts'
import { wrapMethod } from './wrap.ts'

export interface SessionProps {
  sessionId: string
}

export interface TurnProps extends SessionProps {
  turn: number
}

/** The places in dsh's page that a feature can fill. What is added goes away when the scope closes. */
export interface Page {
  addStyles: (css: string) => void
  /** Puts the dock, which holds what `addAboveComposer` adds, below dsh's to-dos. */
  addDock: () => void
  addAboveComposer: (id: string, order: number, component: ComponentType<ComposerProps>) => void
  addBesideTitle: (id: string, component: ComponentType<ComposerProps>) => void
  /** Among the buttons under a turn's last reply. */
  addReplyAction: (id: string, component: ComponentType<SessionProps & { messageId: string }>) => void
  /** A row under each reply in whose text `find` finds something. */
  addUnderReplies: <Found>(
    id: string,
    find: (text: string) => Found | undefined,
    component: ComponentType<SessionProps & { found: Found }>,
  ) => void
  /** Below a turn that has ended. */
  addAtTurnEnd: (id: string, component: ComponentType<TurnProps>) => void
  /** Among the buttons of dsh 0.2's Review pane. `seq` and `index` name the file that it shows. */
  addReviewAction: (
    id: string,
    component: ComponentType<SessionProps & { seq: string; index: string }>,
  ) => void
  /** A row for what we told the model, in place of dsh's own. */
  addNoticeRow: (component: ComponentType<NoticesProps>) => void
  /** Above Settings. `wide` is false while the sidebar is collapsed. */
  addToSidebar: (id: string, component: ComponentType<{ wide: boolean }>) => void
  /** Returns the function that opens it. */
  addPanel: (panel: Panel) => () => void
  /** Before a session's title in the sidebar of dsh 0.2, while dsh has no mark of its own there. */
  addSessionMark: (id: string, component: ComponentType<SessionProps>) => void
  /** Tells our styles where dsh's panes and panels are. */
  followLayout: () => void
  /** Over the whole page. It places itself. */
  addOverlay: (id: string, component: ComponentType) => void
  /** At the top right. Its `tandem-corner-item` stands in one row with the others', and its cards below that. */
  addToCorner: (id: string, order: number, component: ComponentType) => void
  /** Shows files with these extensions in dsh 0.2's file preview. */
  addFilePreview: (
    id: string,
    title: Localized,
    extensions: string[],
    component: ComponentType<FileProps>,
  ) => void
  /** dsh sorts commands by name. A second name of one of ours is listed only once the person begins to type it. */
  hideSecondNames: () => void
  addToSettings: (part: SettingsPart) => void
  /** Calls `use` once the page has its list of sessions. */
  withSessions: (use: (sessions: PageSessions) => void) => void
  addPane: (pane: Pane) => void
  /** In the panel's line for a task that has ended. */
  addAfterResult: (id: string, component: ComponentType<TurnProps>) => void
  /** Calls `then` on a host whose chat sums up each turn's work by itself. */
  ifHostSumsUpTurns: (then: () => void) => void
  addSettingsPage: (label: Localized, component: ComponentType) => void
}

class Boundary extends Component<{ scope: Scope; children: ReactNode }, { failed: boolean }> {
  override state = { failed: false }

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true }
  }

  override componentDidCatch(error: unknown): void {
    this.props.scope.fail(error)
  }

  override render(): ReactNode {
    return this.state.failed ? null : this.props.children
  }
}

export function connectPage(ctx: DshClient, scope: Scope): Page {
  // A child plugin: a failure or a missing service at the top level would replace the whole page with an error.
  function withService<Name extends keyof DshClientServices>(
    name: Name,
    use: (service: DshClientServices[Name]) => unknown,
  ): void {
    const child = ctx.inject(
      [name],
      scope.guard((services) => use(services[name])),
    )
    scope.defer(() => child.dispose())
  }

  /** A failure while drawing belongs to the feature that drew, wherever that is shown. */
  const guarded =
    <Props extends object>(Content: ComponentType<Props>) =>
    (props: Props): ReactNode => (
      <Boundary scope={scope}>
        <Content {...props} />
      </Boundary>
    )

  function fill<Props extends object>(options: SlotOptions, Content: ComponentType<Props>): void {
    const Entry = guarded(Content)
    withService('slots', (slots) => slots.inject(options.name, () => slots.register(options, Entry)))
  }

  function fillPerSession(options: SlotOptions, Content: ComponentType<ComposerProps>): void {
    fill<SessionProps & { inputActions: Composer }>(options, ({ sessionId, inputActions }) => (
      <Content key={sessionId} sessionId={sessionId} composer={inputActions} />
    ))
  }

  /** `isGrouped` is true on the hosts that group a turn's rows and fold them away. */
  function addRow<Props extends object>(
    key: string,
    define: (isGrouped: boolean) => object,
    Content: ComponentType<Props>,
  ): void {
    fill({ name: 'conversation.chat.node', key }, Content)
    withService('conversationEvents', (events) => events.register(define(false)))
    withService('uiConversation', ({ events }) => scope.defer(events.register(define(true))))
  }

  function enlist<Item>(list: Value<readonly Item[]>, item: Item): void {
    list.set([...list.get(), item])
    scope.defer(() => list.set(list.get().filter((each) => each !== item)))
  }

  function addStyles(css: string): void {
    const style = Object.assign(document.createElement('style'), { textContent: css })
    style.dataset.plugin = 'dsh-tandem'
    document.head.append(style)
    scope.defer(() => style.remove())
  }

  const addOverlay: Page['addOverlay'] = (id, Content) =>
    fill({ name: 'shell.overlay', id: `tandem-${id}`, order: 50 }, Content)

  const addToSidebar: Page['addToSidebar'] = (id, Content) =>
    fill({ name: 'sidebar.footer.action', id: `tandem-${id}`, order: 50 }, Content)

  function addPanel(panel: Panel): () => void {
    const [id, opened] = [`tandem-${panel.id}`, createValue(false)]
    const layout = (): DshClientServices['layout'] | undefined => ctx.get('layout')
    function leave(): void {
      if (layout()?.panelInfo?.getSnapshot().activePanelId === id) layout()?.selectPanel?.(null)
    }
    fill({ name: 'sidebar.panellist', id, order: 5, label: () => panel.label[pageLanguage()] }, panel.Icon)
    withService('uiConversation', () =>
      fill({ name: 'main', key: id }, () => <panel.Content onLeave={leave} />),
    )
    withService('conversationEvents', () =>
      addToSidebar(panel.id, ({ wide }) => <PanelButton {...{ panel, wide, opened }} />),
    )
    scope.defer(leave)
    return () => (layout()?.selectPanel ? layout()?.selectPanel?.(id) : opened.set(true))
  }

  return {
    addStyles,
    addOverlay,
    addToSidebar,
    addPanel,
    addSessionMark: (id, Content) =>
      fill({ name: 'sidebar.session.row.leading', id: `tandem-${id}`, order: 50 }, Content),
    followLayout() {
      addStyles(layoutStyles)
      addOverlay('column', ColumnSize)
      withService('layout', (layout) => markFullPanels(scope, layout))
    },
    addDock: () => fillPerSession({ name: 'conversation.input.dock', id: 'tandem-dock', order: 5 }, Dock),
    addAboveComposer: (id, order, Content) => enlist(strips, { id, order, Content: guarded(Content) }),
    addAfterResult: (id, Content) => enlist(resultParts, { id, Content: guarded(Content) }),
    ifHostSumsUpTurns: (then) => withService('uiConversation', then),
    addBesideTitle: (id, Content) =>
      fillPerSession({ name: 'conversation.session.header.actions', id: `tandem-${id}`, order: 50 }, Content),
    addReplyAction: (id, Content) =>
      fill({ name: 'conversation.chat.assistant-actions', id: `tandem-${id}`, order: 50 }, Content),
    addUnderReplies<Found>(
      id: string,
      find: (text: string) => Found | undefined,
      Content: ComponentType<SessionProps & { found: Found }>,
    ) {
      const kind = `tandem-${id}`
      addRow<SessionProps & ReplyRowProps<Found>>(
        kind,
        (leavesLast) => defineReplyRow({ kind, leavesLast }, find, scope.fail),
        ({ sessionId, node }) => <Content sessionId={sessionId} found={node.data} />,
      )
      function AtTurnEnd({ sessionId, turn }: SessionProps & TurnEndProps): ReactNode {
        const text = lastRepliesOf(turn)
        const found = useMemo(() => find(text), [text])
        return found !== undefined && <Content sessionId={sessionId} found={found} />
      }
      withService('uiConversation', () =>
        fill({ name: 'conversation.chat.turnTail', id: kind, order: -50 }, AtTurnEnd),
      )
    },
    addAtTurnEnd(id, Content) {
      const options = { id: `tandem-${id}`, order: 50 }
      withService('uiConversation', () =>
        fill<SessionProps & TurnEndProps>(
          { ...options, name: 'conversation.chat.turnTail' },
          ({ sessionId, turn }) => <Content sessionId={sessionId} turn={turn.turn} />,
        ),
      )
      // On rc.8 that place takes one entry only, which is dsh's own.
      function AmongButtons({ sessionId }: SessionProps): ReactNode {
        const [element, setElement] = useState<Element | null>(null)
        return (
          <span ref={setElement}>
            {element && <Content sessionId={sessionId} turn={turnAround(element)} />}
          </span>
        )
      }
      withService('conversationEvents', () =>
        fill({ ...options, name: 'conversation.chat.assistant-actions' }, AmongButtons),
      )
    },
    addReviewAction: (id, Content) =>
      fill<SessionProps & { actionUrl: string }>(
        { name: 'deliverables.review.file.actions', id: `tandem-${id}`, order: -50 },
        ({ sessionId, actionUrl }) => {
          const query = new URLSearchParams(actionUrl.split('?')[1])
          return (
            <Content
              key={actionUrl}
              sessionId={sessionId}
              seq={query.get('seq') ?? ''}
              index={query.get('index') ?? ''}
            />
          )
        },
      ),
    // rc.8 scrolls to a new prompt only if that is the last row.
    addNoticeRow: (Content) =>
      addRow(NOTICE_ROW, (isGrouped) => defineNoticeRow(isGrouped, scope.fail), noticeRowOf(Content)),
    addToCorner: (id, order, Content) => enlist(cornerParts, { id, order, Content: guarded(Content) }),
    addFilePreview(name, title, extensions, Content) {
      const id = `tandem-${name}`
      const definition = { id, extensions, binaryExtensions: extensions, loading: 'renderer', wrap: false }
      withService('documentPreviews', (previews) =>
        scope.defer(previews.register({ ...definition, title: () => title[pageLanguage()] })),
      )
      fill({ name: 'sidebar.right.tab.document', key: id }, filePreviewOf(Content))
    },
    hideSecondNames: () =>
      withService('commandUi', (commands) =>
        wrapMethod(scope, commands, 'candidates', async (candidates, session, asked) =>
          (await candidates(session, asked)).filter(
            ({ name, description }) =>
              !description?.startsWith('= /') || (asked.query !== '' && name.startsWith(asked.query)),
          ),
        ),
      ),
    addToSettings: (part) => enlist(settingsParts, { ...part, Content: guarded(part.Content) }),
    addPane: (pane) => enlist(addedPanes, { ...pane, Content: guarded(pane.Content) }),
    withSessions: (work) =>
      withService('sessions', (sessions) => {
        const start = (): void => work(sessionsOf(ctx, scope, sessions))
        // Newer hosts open a session through a service that starts later.
        if (sessions.open) start()
        else withService('uiWorkspace', start)
      }),
    addSettingsPage: (label, Content) =>
      fill(
        { name: 'settings.section', id: 'tandem', order: 50, label: () => label[pageLanguage()] },
        Content,
      ),
  }
}
