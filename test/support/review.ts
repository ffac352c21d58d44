import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { join, relative } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { runInShell } from '../../rig/git.ts'
import { startReviewEngine } from '../../rig/review.ts'
import { tempDir, writeFiles } from './files.ts'
import { testScope } from './scope.ts'

/** Every file, link and folder below `dir`, with its mode and its bytes. */
export function snapshotOf(dir: string) {
  const entries = readdirSync(dir, { withFileTypes: true, recursive: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name)
    const content = entry.isSymbolicLink()
      ? `→ ${readlinkSync(path)}`
      : entry.isFile()
        ? readFileSync(path, 'latin1')
        : '/'
    return [relative(dir, path), `${lstatSync(path).mode.toString(8)} ${content}`]
  })
  return Object.fromEntries(entries) as Record<string, string>
}

/** Review on this thread, following a real folder in which the test plays the agent of the session `s`. */
export async function reviewed(files = {}, { script = '', limits = {} } = {}) {
  const dir = tempDir()
  const [workspace, dataDir] = [join(dir, 'project'), join(dir, 'home/tandem')]
  for (const folder of [workspace, dataDir]) mkdirSync(folder, { recursive: true })
  writeFiles(workspace, files)
  if (script) await runInShell(workspace, script)
  // A file is known to have been moved by its being older than the turn.
  await sleep(40)
  const start = () => {
    const { scope } = testScope()
    return { scope, ...startReviewEngine(scope, dataDir, workspace, limits) }
  }
  const at = (name: string) => join(workspace, name)
  const command = (text: string) => ({ command: { text, dialect: 'bash', workdir: workspace } }) as const

  async function revert(direction, turn: number, { paths, ...options }: any = {}) {
    const outcome = await it.review.revert(direction, {
      session: 's',
      turn,
      paths: paths?.map(at),
      ...options,
    })
    if (typeof outcome === 'string') return outcome
    return [...outcome.done, ...outcome.left]
      .map((each: any) => `${each.effect ?? `left (${each.obstacle})`} ${relative(workspace, each.path)}`)
      .sort()
  }

  const it = {
    ...start(),
    dir,
    workspace,
    dataDir,
    at,
    command,
    read: (name: string) => readFileSync(at(name), 'utf8'),
    write: (changes) => writeFiles(workspace, changes),
    snapshot: () => snapshotOf(workspace),
    async restart(between?: () => unknown) {
      await it.scope.close()
      between?.()
      Object.assign(it, start())
    },
    async shell(turn: number, text: string, session = 's') {
      const end = await it.begin(session, turn, command(text))
      await runInShell(workspace, text)
      await end()
    },
    async fileTool(turn: number, changes, session = 's') {
      const end = await it.begin(session, turn, { paths: Object.keys(changes).map(at) })
      it.write(changes)
      await end()
    },
    files: async (turn: number, session = 's') =>
      (await it.review.view({ session, turn, diffs: 50 }))[0]?.files ?? [],
    /** As "kind path", with any reason why it is not restorable and any doubt. */
    list: async (turn: number, session = 's') =>
      (await it.files(turn, session)).map(({ kind, from, path, noCopy, certainty }) =>
        [
          kind,
          from && relative(workspace, from),
          relative(workspace, path),
          noCopy,
          certainty === 'possible' && certainty,
        ]
          .filter(Boolean)
          .join(' '),
      ),
    undo: (turn: number, options?) => revert('undo', turn, options),
    redo: (turn: number, options?) => revert('redo', turn, options),
  }
  return it
}

export const numbered = (count: number, changes: Record<number, string> = {}) =>
  Array.from({ length: count }, (_line, index) => `${changes[index + 1] ?? `line ${index + 1}`}\n`).join('')
