import { mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join, relative } from 'node:path'
import { THIS_INSTANCE } from '../../src/core/storage/instances.ts'
import { trailConsumer } from '../../src/features/trail/consumer.ts'
import type { TrailMethods, TrailPlan } from '../../src/features/trail/protocol.ts'
import { compareFiles } from '../../src/services/documents/versions.ts'
import type { PresenceSample } from '../../src/services/presence/index.ts'
import type { Consumer } from '../../src/services/workspace/consumer.ts'
import { extractText } from '../../src/services/documents/extract.ts'
import { compareContents } from '../../src/services/workspace/diff/contents.ts'
import { startEngine } from '../../src/services/workspace/engine.ts'
import type { WorkspaceParent } from '../../src/services/workspace/protocol.ts'
import { tempDir, writeFiles } from './files.ts'
import { testScope } from './scope.ts'

/** No prompt waits here, and a busy machine must not change a result. */
const PATIENT_MS = 10_000

type Plan = TrailPlan & { watch: boolean }

/** The workspace service and the trail on this thread, watching a real folder for the session `s`. The test plays the desktop. */
export async function watched(
  files = {},
  prepare?: (workspace: string) => unknown,
  settings: Partial<Plan> = {},
  others: Record<string, Consumer> = {},
) {
  const dir = tempDir()
  const [workspace, dataDir] = [join(dir, 'project'), join(dir, 'home/tandem')]
  for (const folder of [workspace, dataDir]) mkdirSync(folder, { recursive: true })
  writeFiles(workspace, files)
  prepare?.(workspace)

  const problems = new Map<string, string>()
  const parent: WorkspaceParent = {
    changed() {},
    problem: (cause, reason) => (reason ? problems.set(cause, reason.en) : problems.delete(cause)),
    sample: async () => trail.sample,
    compareContents: (before, after, options) =>
      compareContents(before, after, { ...options, deadline: Infinity }),
    compareFiles,
    readDocument: async (path, format) => (
      await trail.beforeRead(path),
      extractText(format, readFileSync(path))
    ),
  }
  const service = startEngine(
    testScope().scope,
    { dataDir, instance: THIS_INSTANCE },
    async (method, ...args) => (parent[method] as Function)(...args),
    { trail: trailConsumer(PATIENT_MS), ...others },
  )
  const engine = new Proxy({} as TrailMethods, {
    get:
      (_target, method: string) =>
      (...args: unknown[]) =>
        service.ask('trail', method, args),
  })
  const plan = {
    bindings: [{ session: 's', roots: [workspace], since: 0 }],
    ignore: [],
    ignored: [],
    humanWindowMs: 20_000,
    logDir: join(dataDir, 'logs'),
    watch: true,
    fresh: false,
    ...settings,
  }
  const room = { folder: workspace, diffs: 10, maxTokens: 1500 }
  const at = (name: string) => join(workspace, name)

  const trail = {
    engine,
    service,
    plan,
    dataDir,
    workspace,
    problems,
    at,
    sample: undefined as PresenceSample | undefined,
    /** A document is read once this has finished. */
    beforeRead: (_path: string): unknown => undefined,
    write: (changes) => writeFiles(workspace, changes),
    move: (from: string, to: string) => renameSync(at(from), at(to)),
    remove: (name: string) => rmSync(at(name), { recursive: true }),
    async follow(changes: Partial<Plan> = {}) {
      Object.assign(plan, changes)
      service.setLeaseHeld(plan.watch)
      engine.follow({ ...plan })
      await engine.untilReady('s', 20_000)
    },
    /** Waits until the events so far are recorded. */
    settle: () => engine.backlog('s', true),
    view: async (session = 's') => JSON.parse(await engine.view(session, false, room, {} as never)),
    offer: (session = 's', options = {}) =>
      engine.offer(session, { ...room, language: 'en', occasion: 'prompt', ...options }),
    /** That of the last notice that was delivered. */
    lead: '',
    /** What is waiting, as "kind path" or "kind from > path", in the order of the paths. */
    pending: async (): Promise<string[]> => {
      await trail.settle()
      const lines = (await trail.view()).pending.map(
        ({ kind, from, path }) =>
          `${kind} ${[from, path]
            .filter(Boolean)
            .map((each) => relative(workspace, each).replaceAll('\\', '/'))
            .join(' > ')}`,
      )
      return lines.sort((left, right) => left.localeCompare(right))
    },
    /** Delivers what is waiting, and returns what the model would be told. */
    async deliver(session = 's', options = {}) {
      const offer = await trail.offer(session, options)
      if (!offer) return ''
      engine.heard([offer.id])
      trail.lead = offer.notice.lead
      return offer.notice.data
    },
    /** The file that the last notice points to. */
    wholeDiff: () => readFileSync(/ in (\S.*\.diff)$/.exec(trail.lead)![1], 'utf8'),
    /** Starts a shell command of `session`, `ageMs` ago. Returns the function that ends it. */
    agentStarts(text: string, { session = 's', ageMs = 20, workdir = workspace } = {}) {
      service.commandStarted(text, session, { text, dialect: 'bash', workdir }, Date.now() - ageMs)
      return () => service.commandFinished(text)
    },
    /** A write by a file tool of `session`. */
    agentWrites(name: string, before: string | null, after: string, session = 's') {
      service.writeStarted('call', [at(name)], false)
      trail.write({ [name]: after })
      service.writeFinished('call', session, [{ path: at(name), before, after }])
    },
  }
  await trail.follow()
  return trail
}

export const typingIn = (title: string, app = 'editor'): PresenceSample => ({
  idleMs: 0,
  awayMs: 0,
  locked: false,
  window: { app, title },
})

export const many = (
  count: number,
  name: (index: number) => string,
  text: string | ((index: number) => string) = 'text',
) =>
  Object.fromEntries(
    Array.from({ length: count }, (_file, index) => [
      name(index),
      typeof text === 'string' ? `${text} ${index}\n` : text(index),
    ]),
  )

export const OUTSIDE = '(changed outside this conversation, unknown author)'
