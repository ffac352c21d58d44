import { basename, extname, join, matchesGlob, resolve } from 'node:path'
import { invocationsOf, type Invocation } from '../../../core/shell/invocations.ts'
import { expandPath, isWithin, realPath, withOwnLink } from '../../../core/storage/paths.ts'
import type { ShellCommand } from '../../../host/index.ts'

export const WORDS_MAX = 500

/** Programs that change no file named among their arguments. */
export const READERS =
  /^(?:cat|head|tail|less|more|grep|rg|ls|wc|diff|cmp|stat|file|du|echo|printf|sleep|test|\[|source|\.|get-content|gc|type|select-string|get-childitem|dir|test-path|write-output|write-host)$/
/** Programs that run the scripts among their arguments. */
const INTERPRETERS =
  /^(?:node|tsx|ts-node|nodemon|deno|bun|python[\d.]*|py|uv|ruby|php|go|bash|sh|zsh|pwsh|powershell|pytest|vitest|jest|tsc)$/
const SCRIPT = /\.(?:[cm]?[jt]sx?|py|rb|php|go|sh|ps1)$/
const TOOL_CALL = /\btools\.\w+\([^)]*\)/g
const GIT_WRITES = ['checkout', 'restore', 'reset', 'stash', 'mv', 'rm']
const REMOVERS = /^(?:rm|rmdir|remove-item|del|rd)$/
const MOVERS = /^(?:mv|move-item|move)$/
const COPIERS = /^(?:cp|copy-item|copy)$/
export const CHANGES_FOLDER = /^(?:cd|pushd|set-location)$/

export type Effect = 'created' | 'modified' | 'deleted'

/** How a command names a path: as where its output goes, or as an argument that it may write. */
export type Naming = 'output' | 'argument' | undefined

/** The words of an invocation that may be files it writes, and folders or patterns that it empties or fills. */
interface Targets {
  files?: string[]
  emptied?: string[]
  filled?: string[]
}

/** The quoted strings in inline code, as in `python -c "open('a.txt', 'w')"`. */
const stringsIn = (code: string): string[] =>
  [...code.matchAll(/(["'`])([^"'`\n]{1,300})\1/g)].map(([, , text = '']) => text)

function transferred(operands: string[], isMove: boolean): Targets {
  const [sources, destination = ''] = [operands.slice(0, -1), operands.at(-1)]
  const placed = sources
    .map((source) => join(destination, basename(source)))
    .filter((path) => path !== join(destination))
  // One folder may take the destination's name, instead of going inside it.
  const isRenamedFolder =
    sources.length === 1 && extname(sources[0] ?? '') === '' && !/^[./\\]*$/.test(destination)
  return {
    files: [destination, ...placed],
    filled: [...placed, ...(isRenamedFolder ? [destination] : [])],
    emptied: isMove ? sources : [],
  }
}

function targetsIn({ program, args, input }: Invocation): Targets {
  const operands = args.flatMap((arg) => (arg.startsWith('-') ? (/=(.+)/.exec(arg)?.[1] ?? []) : [arg]))
  if (READERS.test(program) || (program === 'git' && !operands.some((word) => GIT_WRITES.includes(word))))
    return {}
  if (REMOVERS.test(program)) return { emptied: operands }
  if (MOVERS.test(program) || COPIERS.test(program)) return transferred(operands, MOVERS.test(program))
  const data = INTERPRETERS.test(program) ? operands.slice(1).filter((word) => !SCRIPT.test(word)) : operands
  return { files: [...data, ...[...operands, input].flatMap(stringsIn)] }
}

const covers = (tree: string, path: string): boolean =>
  isWithin(tree, path) || (/[*?]/.test(tree) && matchesGlob(path, tree))

/** The real paths that a command may write, by how it names them. */
export function pathsIn(command: ShellCommand): Required<Targets> & { outputs: string[] } {
  const targets = {
    outputs: [] as string[],
    files: [] as string[],
    emptied: [] as string[],
    filled: [] as string[],
  }
  let folder = command.workdir
  const located = (word: string): string[] => withOwnLink(resolve(folder, expandPath(word)))
  // What a program hands to a tool is that tool's business.
  if (command.dialect === 'program')
    targets.files = stringsIn(command.text.replace(TOOL_CALL, '')).slice(0, WORDS_MAX).flatMap(located)
  for (const invocation of command.dialect === 'program'
    ? []
    : invocationsOf(command.text, command.dialect)) {
    if (CHANGES_FOLDER.test(invocation.program)) {
      folder = realPath(resolve(folder, expandPath(invocation.args.at(-1) ?? '~')))
      continue
    }
    const words = { outputs: invocation.outputs, ...targetsIn(invocation) }
    for (const kind of ['outputs', 'files', 'emptied', 'filled'] as const) {
      targets[kind].push(
        ...(words[kind] ?? [])
          .filter(Boolean)
          .slice(0, Math.max(WORDS_MAX - targets[kind].length, 0))
          .flatMap(located),
      )
    }
  }
  return targets
}

/**
 * Returns the test of whether a command names a path as something it may write. The scripts it runs and
 * the files it only reads do not count: `node server.js` may run for hours while the person edits that file.
 */
export function targetsOf(command: ShellCommand): (path: string, effect: Effect) => Naming {
  const targets = pathsIn(command)
  return (path, effect) => {
    if (targets.outputs.includes(path)) return 'output'
    const trees = { deleted: targets.emptied, created: targets.filled, modified: [] }[effect]
    return targets.files.includes(path) || trees.some((tree) => covers(tree, path)) ? 'argument' : undefined
  }
}
