import { cpSync, linkSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { join, relative } from 'node:path'
import { afterAll, afterEach, beforeAll, inject, onTestFinished } from 'vitest'
import { writeFiles } from '../../rig/files.ts'
import { isOldHost } from '../../rig/hosts.ts'
import type { ModelReply, Script } from '../../rig/model.ts'
import { waitFor } from '../../rig/wait.ts'
import { createWorld, type World, type WorldOptions } from '../../rig/world.ts'

export { noticesIn } from '../../rig/session.ts'
export { call, delegate, escalated, isolatedEnv, shell } from '../../rig/world.ts'

interface Options extends WorldOptions {
  /** `probe` adds the test features; `none` leaves the home empty. */
  bundle?: 'packed' | 'probe' | 'none'
}

/** The libraries, which are most of it and which nothing writes to, are shared through hard links. */
export function copyInstallation(home: string) {
  const template = inject('templateHome')
  for (const entry of readdirSync(template, { recursive: true, withFileTypes: true })) {
    const from = join(entry.parentPath, entry.name)
    const to = join(home, relative(template, from))
    if (entry.isDirectory()) mkdirSync(to, { recursive: true })
    else if (entry.isFile() && /node_modules[/\\](?!dsh-tandem|\.)/.test(from)) linkSync(from, to)
    else cpSync(from, to, { verbatimSymlinks: true })
  }
}

/** The caller closes it. */
export function startWorld({ bundle = 'packed', prepare, ...options }: Options = {}) {
  return createWorld({
    ...options,
    prepare(home) {
      if (bundle !== 'none') copyInstallation(home)
      if (bundle === 'probe') {
        const lib = join(home, 'profiles/web/node_modules/dsh-tandem/lib')
        rmSync(lib, { recursive: true })
        cpSync(inject('probeLib'), lib, { recursive: true })
      }
      return prepare?.(home)
    },
  })
}

/** A `prepare` that loads a plugin from `plugins/` beside the bundle. */
export const withPlugin = (id: string) => (home: string) =>
  writeFiles(home, {
    'profiles/web/cordis.patch.yml': JSON.stringify([
      { insert: [{ id, name: new URL(`plugins/${id}.ts`, import.meta.url).href }] },
    ]),
  })

/** A world for the running test alone. */
export async function ownWorld(options?: Options) {
  const world = await startWorld(options)
  onTestFinished(world.close)
  return world
}

/** One world for all tests of a file. Call the result inside a test. */
export function sharedWorld(options?: Options) {
  let world: World
  beforeAll(async () => void (world = await startWorld(options)))
  afterEach(() => void (world.replies.length = 0))
  afterAll(() => world?.close())
  return () => world
}

/** A reply that the model holds back until the test lets it go. */
export function gate(reply: ModelReply = { text: 'Done.' }) {
  const [reached, opened] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()]
  const script: Script = async () => {
    reached.resolve()
    await opened.promise
    return reply
  }
  return { script, reached: reached.promise, open: opened.resolve }
}

/** A session whose trail is bound and ready. */
export async function boundSession(world: World, ...args: Parameters<World['session']>) {
  const session = await world.session(...args)
  const answer = await session.command('/trail bind')
  if (!answer?.text.includes('goes with your next message') && !answer?.text.includes('paused'))
    throw new Error(answer?.text)
  return session
}

/** Until the test ends. Its page may close before it has told the host of the switch back. */
export async function switchToChinese(world: World) {
  const prefer = (preference) => world.dsh.call('settings.update', { ns: 'locale', patch: { preference } })
  await prefer('zh')
  onTestFinished(async () => {
    await prefer('en')
    await world.request('/page', 'POST', { language: 'en' })
  })
}

/** Newer hosts refuse a log that has any. */
export async function messagesBeforeFirstStep(session) {
  const types = (await session.events()).map(({ type }) => type)
  const first = types.indexOf('step/start')
  return types.slice(0, first < 0 ? undefined : first).filter((type) => type === 'user/message')
}

/** Newer hosts run a subagent beside its parent, which may take up its report in a turn of its own. */
export async function reportTakenUp(session) {
  await waitFor("the subagent's report", async () => {
    const events = await session.events()
    const report = events.findIndex((event) => JSON.stringify(event).includes('will do no further work'))
    return isOldHost() || (report >= 0 && events.findLastIndex(({ type }) => type === 'turn/end') > report)
  })
}
