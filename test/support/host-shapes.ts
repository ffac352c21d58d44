// Stand-ins for the two forms of dsh. test/host/host-shapes.test.ts holds them against the real hosts.

import { openStore } from '../../src/core/storage/store.ts'
import { createPageLanguage } from '../../src/core/text/page-language.ts'
import { openHost } from '../../src/host/connect.ts'
import { HOST_MIGRATIONS } from '../../src/host/tables.ts'
import { tempDir } from './files.ts'
import { testScope } from './scope.ts'

export const SHAPES = ['rc.8', '0.2'] as const

export const admit = ({ headers }): { rejection?: number; peer?: object } =>
  headers.host === 'evil.example'
    ? { rejection: 403 }
    : headers.cookie
      ? { peer: { principal: { kind: headers.cookie === 'signed' ? 'owner' : 'guest' } } }
      : { rejection: 401 }

export function fakeDsh(shape: (typeof SHAPES)[number]) {
  const isNew = shape === '0.2'
  const listeners = new Map<string, Function[]>()
  const log: object[] = []
  const session = {
    header: { version: isNew ? 4 : 0, id: 's1', cwd: '/work' },
    ...(isNew ? { snapshotEvents: () => [...log] } : { events: log }),
  }
  const agent = { session, status: 'running' }
  const registered: Record<string, any[]> = { commands: [], tools: [], skills: [], routes: [] }
  const registry = (name: string) => (entry) => {
    registered[name].push(entry)
    return () => registered[name].splice(registered[name].indexOf(entry), 1)
  }
  const services: Record<string, any> = {
    agents: { get: () => undefined },
    sessions: { get: (id) => (id === 's1' ? session : undefined), flush: async () => true },
    commands: { register: registry('commands') },
    tools: { register: registry('tools') },
    skills: { register: registry('skills') },
    webServer: { port: 3080, register: registry('routes'), registerUpgrade: registry('routes') },
    ...(isNew
      ? {
          sessionController: {
            list: async () => ({ items: [] }),
            resolveAgent: async (id) => (id === 's1' ? { agent } : { error: { message: 'not found' } }),
          },
          workingDirectory: { get: () => '/work' },
          connection: { admit, requestRejection: (request) => admit(request).rejection },
        }
      : {
          typert: {
            lookups: {
              get: () => ({
                resolve: async (id) => (id === 's1' ? agent : Promise.reject(new Error('not found'))),
              }),
            },
          },
          apiProxy: { sessions: { list: async () => ({ result: { value: { items: [] } } }) } },
          connection: {},
          webRuntime: { trustedHosts: ['desk.example'] },
        }),
  }
  if (isNew) services.webServer.getOrigin = () => 'https://desk.example:3080'

  const effects: Function[] = []
  const fiber = () =>
    Object.assign(Promise.resolve(), { dispose: () => effects.splice(0).forEach((dispose) => dispose()) })
  const ctx: any = {
    get: (name) => services[name],
    on(name, listener) {
      listeners.set(name, [...(listeners.get(name) ?? []), listener])
      return () =>
        listeners.set(
          name,
          listeners.get(name)!.filter((each) => each !== listener),
        )
    },
    effect: (start) => effects.push(start()),
    plugin: ({ apply }) => (apply(ctx), fiber()),
    inject(names, apply) {
      if (names.every((name) => services[name])) apply({ ...ctx, ...services })
      return fiber()
    },
  }

  const emit = (name: string, ...args: unknown[]) =>
    listeners.get(name)?.forEach((listener) => listener(...args))

  function waterfall(name: string, payload: unknown, last: () => unknown) {
    const rest = [...(listeners.get(name) ?? [])]
    const next = async () => (rest.length > 0 ? rest.shift()!(payload, next) : last())
    return next()
  }

  function append(type: string, data: any = {}, extra = {}) {
    const kind = type === 'user/message' && data.source.kind
    if (isNew && kind === 'plugin') throw new Error('format 4 refuses the source kind "plugin"')
    if (!isNew && kind && !['user', 'plugin'].includes(kind))
      throw new Error('a custom kind blocks the migration to format 3')
    const event = { type, seq: log.length, time: 1000, data, ...extra }
    log.push(event)
    emit('session/event', session, event)
  }

  return {
    ctx,
    shape,
    log,
    agent,
    session,
    services,
    registered,
    emit,
    waterfall,
    append,
    /** Proposes a step as dsh's loop does, and returns the messages that would enter it. */
    async propose(messages: object[], step = 1, entering = messages) {
      const payload = { agent, messages, step, signal: new AbortController().signal }
      return (await waterfall('agent/pre-step', payload, () => ({ kind: 'enter', messages: entering })))
        .messages
    },
    stream: (chunk: object) =>
      isNew
        ? emit('agent/assistant-stream', { agent, frame: { type: 'chunk', chunk } })
        : append('assistant/chunk', { chunk }),
    toolResult(callId: string, text: string, isError: boolean, rest = {}) {
      const result = { toolCallId: callId, content: [{ type: 'text', text }], isError }
      const message = isNew
        ? { role: 'tool', ...result }
        : { role: 'user', content: [{ type: 'tool-result', ...result }] }
      append(
        'tool/result',
        { message: { ...message, source: { kind: 'tool', callId } }, ...rest },
        { surfaceOp: 'append' },
      )
    },
    nestedCallEvent: isNew ? 'tool/ptc-dispatch' : 'tool/code-dispatch',
  }
}

/** A feature's view of a stand-in host. */
export async function connectFake(
  dsh: ReturnType<typeof fakeDsh>,
  store = openStore(tempDir(), { host: HOST_MIGRATIONS }),
) {
  const { scope, failures } = testScope()
  const degraded = new Map<string, unknown>()
  const unreadable: string[] = []
  const language = createPageLanguage(store)
  const connect = openHost(dsh.ctx, { scope, store, language, onUnreadable: (type) => unreadable.push(type) })
  const host = await connect({
    name: 'test',
    scope,
    degrade: (cause, reason) => (reason ? degraded.set(cause, reason) : degraded.delete(cause)),
  })
  return { host, scope, failures, degraded, store, unreadable }
}

/** A turn with one event of each kind. */
export function playTurn(dsh: ReturnType<typeof fakeDsh>) {
  dsh.append('turn/start', { turn: 1 })
  dsh.append('user/message', {
    id: 'm1',
    source: { kind: 'user' },
    content: [{ type: 'text', text: 'hi' }],
  })
  dsh.append('user/message', {
    id: 'm2',
    source: { kind: dsh.shape === '0.2' ? 'runtime-context' : 'plugin' },
    content: [],
  })
  dsh.stream({ type: 'reasoning-delta', text: 'hm' })
  dsh.stream({ type: 'finish' })
  dsh.append('assistant/message', {
    message: {
      id: 'm3',
      content: [
        { type: 'reasoning', text: 'hm' },
        { type: 'text', text: 'ok' },
      ],
    },
  })
  dsh.append('tool/call', { callId: 'c1', name: 'run_code', arguments: '{"description":"look"}' })
  dsh.append(`${dsh.nestedCallEvent}-start`, {
    parentCallId: 'c1',
    subCallId: 'c2',
    name: 'read',
    arguments: { file_path: 'a' },
  })
  dsh.append(dsh.nestedCallEvent, {
    subCallId: 'c2',
    isError: false,
    content: [{ type: 'text', text: 'A' }],
  })
  dsh.toolResult('c1', 'boom', true, { error: { code: 'CODE_RUN_FAILED' } })
  dsh.append('todo/write', { todos: [{ content: 'x', status: 'in_progress' }] })
  dsh.append('llm/retry', { retry: 1, delayMs: 500, failure: { code: 'RATE_LIMIT' } })
  dsh.append('turn/end', { reason: { kind: 'error', error: { message: 'no' } } })
}
