// The parts of dsh that we touch, in the forms of 0.1.0-rc.8 and of 0.2.x. No one release's own
// types describe both, so they are written out here; optional members exist in only one form.

import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Duplex } from 'node:stream'
import type { RequestHead } from '../../core/http/guard.ts'

type Dispose = () => unknown

export interface DshHeader {
  version: number
  id: string
  cwd?: string
  parentSession?: string
  origin?: string
  createdAt?: number
}

export interface DshEvent {
  type: string
  seq: number
  time: number
  data: unknown
  surfaceOp?: unknown
}

export type DshRange = Record<'start' | 'end', number> | Record<'startSeq' | 'endSeq', number>

export interface DshSession {
  header: DshHeader
  events?: readonly DshEvent[]
  snapshotEvents?: () => readonly DshEvent[]
  requestHeader?: () => { config?: DshRoute } | undefined
  /** The events that make up the model's context. */
  surface?: { nodes: readonly number[] }
  deriveMessages?: () => unknown[]
  append: (
    type: 'user/message' | 'compaction/prune',
    data: object,
    options?: {
      surfaceOp: 'append' | ({ op: 'replace' } & DshRange)
      sourceEventSeqs?: number[]
    },
  ) => unknown
}

interface DshLog {
  events: readonly DshEvent[]
}

export interface DshRoute {
  provider: string
  model: string
}

export interface DshAttachment {
  attachmentId: string
}

/** The part of DeepSeek's adapter that uploads pictures. */
export interface DshFileStore {
  ensureUploaded: (version: unknown, ...rest: unknown[]) => Promise<unknown>
}

export type DshBlock = { type: 'text'; text: string } | { type: 'image'; attachment: DshAttachment }

export interface DshMessage {
  id: string
  role: 'user'
  content: DshBlock[]
  source: { kind: string; plugin?: string; form?: string; summary?: string; callId?: string }
}

type DshInboxList = 'next-step' | 'next-turn'

export interface DshAgent {
  status: string
  options?: Partial<DshRoute>
  followup: (message: DshMessage) => void
  cancel: (cause: { kind: 'user' }, options: { keepInbox: true }) => void
  inbox?: {
    nextTurn: readonly DshMessage[]
    append: (target: DshInboxList, message: DshMessage) => void
    prepend: (target: DshInboxList, message: DshMessage) => void
    remove: (id: string) => boolean
    /** Takes all that waits for the next step, and for `next-turn` the first of that list too. */
    claim: (target: DshInboxList, turn: number) => DshMessage[]
  }
  session: DshSession
}

export interface DshToolCall {
  callId: string
  name: string
  arguments: unknown
  agent?: DshAgent
  signal: AbortSignal
}

export interface DshPreStep {
  turn: number
  agent: DshAgent
  messages: DshMessage[]
  step: number
  signal: AbortSignal
}

export type DshStepDecision = { kind: 'reject' } | { kind: 'enter'; messages: DshMessage[] }

interface DshResultDecision {
  kind: string
  content?: DshBlock[]
}

export interface DshListedSession {
  blank?: boolean
  sessionId: string
  cwd?: string
  origin?: string
  projections?: { values: { title?: string | null } }
}

interface DshModelInfo {
  id: string
  name: string
  inputModalities?: readonly string[]
  reasoning?: { efforts: readonly { id: string }[] }
}

/** An approval or a question on its way to dsh's page. */
export interface DshAsk extends Record<string, unknown> {
  agent?: DshAgent
  signal?: AbortSignal | undefined
  wait?: { callId: string; timed?: true }
}

interface DshListeners {
  'approval/request': (request: DshAsk, next: () => Promise<unknown>) => Promise<unknown>
  'user-questions/request': (request: DshAsk, next: () => Promise<unknown>) => Promise<unknown>
  'session/created': (session: DshSession) => void
  'session/event': (session: DshSession, event: DshEvent) => void
  'agent/status': (payload: { agent: DshAgent; status: string }) => void
  'agent/assistant-stream': (payload: { agent: DshAgent; frame: { type: string; chunk?: unknown } }) => void
  'settings/document-updated': () => void
  'app-boot/config-reload': () => void
  'internal/plugin': (fiber: unknown) => void
  'agent/inbox/inserted': (payload: { agent: DshAgent; message: DshMessage }) => void
  'agent/inbox/discarded': (payload: { agent: DshAgent; message: DshMessage }) => void
  'agent/pre-step': (step: DshPreStep, next: () => Promise<DshStepDecision>) => Promise<DshStepDecision>
  'tools/execute': (call: DshToolCall, next: () => Promise<unknown>) => Promise<unknown>
  'tools/pre-execute': (call: DshToolCall, next: () => Promise<unknown>) => Promise<unknown>
  'tools/post-execute': (
    call: DshToolCall,
    result: { content: DshBlock[] },
    next: () => Promise<DshResultDecision>,
  ) => Promise<DshResultDecision>
  'llm/stream': (request: DshRoute, next: () => AsyncIterable<unknown>) => AsyncIterable<unknown>
  'tools/result': (call: DshToolCall, result: { isError: boolean; value?: unknown }) => void
}

export interface DshServices {
  dshHomePath: (...segments: string[]) => string
  agents: { get: (id: string) => DshAgent | undefined }
  sessions: { get: (id: string) => DshSession | undefined; flush?: (session: DshSession) => Promise<unknown> }
  sessionQuery: {
    listSessions?: () => Promise<{ header: DshHeader }[]>
    observeSession?: (id: string, options: { projectionMode: 'none' }) => Promise<DshLog & Disposable>
    readSession?: (id: string) => Promise<DshLog>
    readTitle?: (id: string) => Promise<{ title?: string } | undefined>
  }
  sessionPersistence: {
    stat?: (id: string) => Promise<{ header: DshHeader } | undefined>
    inspect?: (id: string) => Promise<DshLog>
  }
  sessionProjectionCache: {
    cachedSnapshot?: (header: DshHeader) => { values: Record<string, unknown> } | undefined
  }
  workingDirectory: { get: (session: DshSession) => string }
  sessionController: {
    list: (request: object) => Promise<{ items: DshListedSession[] }>
    resolveAgent: (id: string) => Promise<{ agent?: DshAgent; error?: { message?: string } }>
  }
  typert: {
    lookups: {
      get: (name: 'agent') => { resolve: (id: string) => Promise<DshAgent | undefined> } | undefined
    }
  }
  llm: {
    listProviders: () => { id: string; name: string }[]
    listConfigurableProviders?: () => { provider: string; settingsPath: readonly string[] }[]
    imageRequestTarget?: (provider: string, model: string, image: DshAttachment) => object
    /** Private to dsh, so no part of it is taken for granted. */
    adapters?: { get?: (provider: string) => { adapter?: { files?: DshFileStore } } | undefined }
    listModels: (provider: string) => Promise<DshModelInfo[]>
    resolveModelInfo: (provider: string, model: string) => Promise<DshModelInfo>
    stream: (
      request: DshRoute & {
        system: string
        messages: DshMessage[]
        maxTokens: number
        reasoningEffort?: string
        signal: AbortSignal
      },
    ) => AsyncIterable<unknown>
  }
  userQuestions: { answer?: (agent: DshAgent, callId: string, answer: unknown) => boolean }
  schedule: { catalog?: () => Promise<{ id: string; title: string }[]> }
  apiProxy: {
    events: {
      mux: (
        request: { rpcId: string; payload: object },
        signal: AbortSignal,
      ) => AsyncIterable<{ rpcId: string; payload: Record<string, unknown> }>
    }
    respond: (message: {
      type: 'client-response'
      rpcId: string
      result: { ok: true; value: object }
    }) => Promise<{ accepted: boolean }>
    sessions: {
      list: (request: {
        rpcId: string
        payload: object
      }) => Promise<{ result: { value?: { items: DshListedSession[] } } }>
      models: (request: {
        rpcId: string
        payload: { sessionId: string }
      }) => Promise<{ result: { value?: { current: DshRoute } } }>
    }
  }
  sessionProjections: {
    stateOf?: (session: DshSession, key: 'modelSelection') => { pending?: DshRoute | null } | undefined
  }
  agentDefaultModel: { currentSelection?: () => DshRoute }
  attachments: {
    /** Only the local store has one. */
    root?: string
    cacheRoot?: string
    imageHostPath?: (image: DshAttachment) => string | undefined
    fileHostPath?: (file: DshAttachment) => string | undefined
    readImageRequest?: (image: DshAttachment, target: object) => Promise<{ variantId: string }>
    imageLimits?: { maxImageDimension: number }
    saveImages: (images: { data: Uint8Array; mediaType: string }[]) => Promise<readonly DshAttachment[]>
    readImage: (attachment: DshAttachment) => Promise<{ data: Uint8Array }>
  }
  loader: { await: () => Promise<unknown>; entries: () => Iterable<unknown> }
  settings: { get?: (namespace: string) => unknown; describe?: () => { ns: string; value?: unknown }[] }
  workspaceRegistry: { archivedSessionIds?: readonly string[] }
  tokenMeter: { estimateMessage: (message: DshMessage) => number }
  sandboxPolicy: { resolve: (subject: { session: DshSession }) => { mode: string } }
  systemPrompt: {
    section: (section: { name: string; order: number; text: string }) => Dispose
    variable: (name: string, value: () => string) => Dispose
  }
  /** The caller is the agent on rc.8, and its session's id on 0.2.x. */
  jobs: { get: (id: string, caller: DshAgent | string) => { status: string } }
  commands: {
    find: (
      agent: undefined,
      name: string,
    ) =>
      | { handler: (call: { rawInput: string }) => Promise<{ kind: 'success' | 'error'; text: string }> }
      | undefined
    register: (command: {
      name: string
      description: string
      input: { hint: string }
      handler: (call: {
        agent: DshAgent
        rawInput: string
      }) => Promise<{ kind: 'success' | 'error'; text: string }>
    }) => Dispose
  }
  tools: {
    guard?: (refusalOf: (call: DshToolCall) => string | undefined) => Dispose
    register: (tool: {
      name: string
      description: string
      parameters: unknown
      output: { schema: { type: 'string' }; render: (args: unknown, text: string) => DshMessage['content'] }
      execute: (args: unknown, call: DshToolCall) => Promise<string>
    }) => Dispose
  }
  fs: {
    resolve: (path: string, options: { cwd: string; signal: AbortSignal }) => Promise<object>
    processPath: (target: object) => string
    stat: (target: object, signal: AbortSignal) => Promise<{ type: string; size?: number } | undefined>
    readBytes: (target: object, signal: AbortSignal, maxBytes: number) => Promise<Uint8Array>
  }
  /** From 0.2. `snapshot` has the ids of two git trees. */
  workspaceChanges: {
    summary: (
      session: string,
      seq: number,
    ) =>
      | { turn: number; cwd: string; files: { path: string }[]; snapshot?: { before: string; after: string } }
      | undefined
    diff: (session: string, seq: number, index: number, signal: AbortSignal) => Promise<unknown>
  }
  skills: {
    register: (skill: { name: string; description: string; source: string; content: string }) => Dispose
  }
  webServer: {
    port: number
    getOrigin?: () => string
    register: (route: {
      kind: 'prefix'
      path: string
      auth?: 'anonymous'
      handler: (request: IncomingMessage, response: ServerResponse) => Promise<void>
    }) => Dispose
    registerUpgrade: (route: {
      path: string
      auth?: 'anonymous'
      handler: (request: IncomingMessage, socket: Duplex, head: Buffer) => Promise<void>
    }) => Dispose
  }
  connection: {
    admit?: (request: RequestHead) => { rejection?: number; peer?: { principal?: { kind: string } } }
    requestRejection?: (request: RequestHead) => number | undefined
    createPeer?: (options: { principal: { kind: 'owner' }; interactions: 'none' }) => unknown
  }
  'connection.authentication': {
    register: (provider: { authenticate: (request: RequestHead) => unknown }) => Dispose
  }
  webRuntime: { trustedHosts?: readonly string[] }
}

/** A started child plugin. Awaiting it waits for its start, unless a service it needs is missing. */
export interface DshFiber extends PromiseLike<unknown> {
  dispose: Dispose
}

export interface DshContext {
  get: <Name extends keyof DshServices>(name: Name) => DshServices[Name] | undefined
  on: <Name extends keyof DshListeners>(
    name: Name,
    listener: DshListeners[Name],
    options?: { prepend: true },
  ) => Dispose
  effect: (start: () => Dispose) => Dispose
  plugin: (plugin: { name: string; apply: (ctx: DshContext) => void }) => DshFiber
  inject: <Name extends keyof DshServices>(
    names: Name[],
    apply: (ctx: DshContext & Pick<DshServices, Name>) => void,
  ) => DshFiber
}
