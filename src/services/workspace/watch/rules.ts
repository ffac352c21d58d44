import { basename, dirname, sep } from 'node:path'
import ignore, { type Ignore } from 'ignore'
import { isWithin, withFolders, withSeparator } from '../../../core/storage/paths.ts'
import {
  DOT_GIT,
  excludesOf,
  repositoryAround,
  repositoryAt,
  textIn,
  trackedDespite,
  type Repository,
} from '../git/repository.ts'

export const GITIGNORE = '.gitignore'

const TOOL_FOLDERS = [
  ...['.hg', '.svn', '.jj', '.idea', '.vs', '.cache', '.gradle', '.next', '.nuxt', '.turbo', '.tox', 'Pods'],
  ...[
    'node_modules',
    'bower_components',
    '.pnpm-store',
    '.yarn',
    'venv',
    '.venv',
    'site-packages',
    '__pycache__',
  ],
  ...['.mypy_cache', '.pytest_cache', '.ruff_cache', '$RECYCLE.BIN', 'System Volume Information'],
]
const LITTER_FOLDERS = /^\.Trash|.\.(?:tmpdir|download|sb-[\w-]+)$/

const LITTER = new RegExp(
  [
    String.raw`^(?:~\$|\.~|\.#|\._|\.goutputstream-|\.fuse_hidden|\.nfs\d)`, // owner and lock files
    String.raw`^#.*#$|~$|^4913$|\.sw[a-px]$|\.kate-swp$|___jb_(?:tmp|old)___$|\.crswap$`, // editors' working copies
    String.raw`\.(?:tmp|temp)(?:[.-][\w.-]*\d[\w.-]*)?$`,
    String.raw`\.(?:crdownload|part|partial|opdownload|download|downloading|qkdownloading|xltd|aria2)$`,
    String.raw`\.log[.-]\d[\d_-]*(?:\.gz)?$`, // rotated logs
    String.raw`^(?:\.DS_Store|Thumbs\.db|desktop\.ini)$`,
  ].join('|'),
  'i',
)
/** What git is asked about, since a tracked file is watched whatever its name. */
const SKIPPED_BY_NAME = [
  ...TOOL_FOLDERS.map((name) => `${name}/`),
  '*.tmp',
  '*.temp',
  '*.part',
  '*.partial',
  'desktop.ini',
]

/** The patterns of one file, and the folder they are relative to. */
interface Layer {
  folder: string
  patterns: Ignore
}

/** What applies to the entries of a folder. */
interface Inside {
  /** Innermost first. */
  layers: Layer[]
  repository: Repository | undefined
  /** The ignored files that are tracked, and the folders that lead to them. */
  tracked: Set<string>
  /** The folder is ignored, and is entered only for those. */
  isIgnored: boolean
}

export interface Exclusions {
  /** As in .gitignore, relative to the root. */
  patterns: string[]
  /** Files and folders. A root inside one of them is watched all the same. */
  paths: string[]
}

/** What is watched in one root: what git would see there, less litter and the exclusions. */
export interface Rules {
  isSkipped: (path: string, isFolder: boolean) => boolean
  /** The working tree that a path is in. */
  repositoryOf: (path: string) => Repository | undefined
  /** Those that have been come across. */
  repositories: () => Repository[]
  /** Call when a .gitignore has changed, or a repository has come or gone. */
  reload: () => void
  /** Asks git again what it ignores and tracks. Returns whether that has changed. */
  reloadRepository: (repository: Repository) => boolean
}

const layersOf = (folder: string, ...sources: (string | string[])[]): Layer[] =>
  sources
    .filter((source) => source.length > 0)
    .map((source) => ({
      folder,
      patterns: ignore({ allowRelativePaths: true, ignorecase: process.platform !== 'linux' }).add(source),
    }))

const gitignoreIn = (folder: string): Layer[] => layersOf(folder, textIn(folder, GITIGNORE))

/** The first layer with an opinion decides. */
function isIgnoredBy(layers: Layer[], path: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of layers) {
    const inner = path.slice(withSeparator(folder).length).replaceAll(sep, '/')
    const { ignored, unignored } = patterns.test(isFolder ? `${inner}/` : inner)
    if (ignored || unignored) return ignored
  }
  return false
}

const isLitter = (name: string, isFolder: boolean): boolean =>
  isFolder ? TOOL_FOLDERS.includes(name) || LITTER_FOLDERS.test(name) : LITTER.test(name)

export function createRules(root: string, { patterns, paths }: Exclusions): Rules {
  const excluded = layersOf(root, patterns)
  /** Null for a folder that is skipped. */
  const insides = new Map<string, Inside | null>()
  const met = new Map<string, Repository>()
  const answers = new Map<string, { excludes: string[]; tracked: string[] }>()
  const ask = (repository: Repository) => ({
    excludes: excludesOf(repository),
    tracked: trackedDespite(repository, SKIPPED_BY_NAME),
  })

  /** A repository inside another has rules of its own. */
  function atTopOf(repository: Repository): Inside {
    const { top } = repository
    const answer = answers.get(top) ?? ask(repository)
    answers.set(top, answer)
    met.set(top, repository)
    const layers = [...gitignoreIn(top), ...layersOf(top, ...answer.excludes)]
    return { layers, repository, tracked: withFolders(answer.tracked, top), isIgnored: false }
  }

  /** The rules above the root count, unless they ignore the root itself. */
  function insideRoot(): Inside {
    const repository = repositoryAround(root)
    const alone = { layers: gitignoreIn(root), repository, tracked: new Set<string>(), isIgnored: false }
    if (!repository) return alone
    const top = atTopOf(repository)
    if (repository.top === root) return top
    const between: Layer[] = []
    for (let folder = dirname(root); folder !== repository.top; folder = dirname(folder))
      between.push(...gitignoreIn(folder))
    const above = [...between, ...top.layers]
    return isIgnoredBy(above, root, true) ? alone : { ...top, layers: [...alone.layers, ...above] }
  }

  const isIgnored = ({ layers, isIgnored: isInIgnored }: Inside, path: string, isFolder: boolean): boolean =>
    isInIgnored || isLitter(basename(path), isFolder) || isIgnoredBy(layers, path, isFolder)

  function insideFolder(folder: string): Inside | null {
    const outer = insideOf(dirname(folder))
    if (!outer || isSkipped(folder, true)) return null
    const repository = repositoryAt(folder)
    if (repository) return atTopOf(repository)
    if (isIgnored(outer, folder, true)) return { ...outer, isIgnored: true }
    const own = gitignoreIn(folder)
    return own.length > 0 ? { ...outer, layers: [...own, ...outer.layers] } : outer
  }

  function insideOf(folder: string): Inside | null {
    let inside = insides.get(folder)
    if (inside === undefined) {
      inside = folder === root ? insideRoot() : isWithin(root, folder) ? insideFolder(folder) : null
      insides.set(folder, inside)
    }
    return inside
  }

  function isSkipped(path: string, isFolder: boolean): boolean {
    if (path === root) return false
    const inside = insideOf(dirname(path))
    if (
      !inside ||
      basename(path) === DOT_GIT ||
      paths.includes(path) ||
      isIgnoredBy(excluded, path, isFolder)
    )
      return true
    return !inside.tracked.has(path) && isIgnored(inside, path, isFolder)
  }

  return {
    isSkipped,
    repositoryOf: (path) => (insides.get(path) ?? insideOf(path === root ? root : dirname(path)))?.repository,
    repositories: () => [...met.values()],
    reload() {
      insides.clear()
      answers.clear()
      for (const top of met.keys()) if (!repositoryAt(top)) met.delete(top)
    },
    reloadRepository(repository) {
      const [before, now] = [answers.get(repository.top), ask(repository)]
      if (!before || JSON.stringify(before) === JSON.stringify(now)) return false
      answers.set(repository.top, now)
      insides.clear()
      return true
    },
  }
}
