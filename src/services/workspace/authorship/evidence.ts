import { basename, dirname, parse } from 'node:path'
import { isWithin } from '../../../core/storage/paths.ts'
import { isBrowser, isFileManager } from '../../../desktop/apps.ts'
import type { PresenceSample } from '../../presence/index.ts'
import type { Effect } from './targets.ts'

/** A folder's name or a file manager says less than a file's name, so the input has to be fresher. */
export const WEAK_EVIDENCE_MS = 5000
/** The steps of one save are at most this far apart. */
const ONE_SAVE_MS = 50

/** What the person was doing when an event came. */
export interface EventSample extends PresenceSample {
  /** Their last input was no earlier than this. */
  inputAt: number
  /** How long after the change it was taken. */
  lateMs: number
  /** Another input and another change came the next instant. No one saves twice that fast. */
  isSuperseded?: boolean
}

const FILE_NAME = /[\p{L}\p{N}_-]\.[a-z][a-z\d]{0,7}(?![\p{L}\p{N}/\\@:])/u
/** Programs that leave the extension out of their titles. */
const HIDES_EXTENSION = /^\.(?:doc[xm]?|dotx|xls[xm]?|pptx?|od[tsp]|txt|csv|rtf|md|pdf)$/

const folded = (text: string): string => text.normalize('NFC').toLowerCase()

/** Whether `name` stands in the title whole, and not as part of a longer name or as a step of a path. */
function mentions(title: string, name: string): boolean {
  const pattern = name.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
  return (
    name !== '' &&
    new RegExp(`(?<![\\p{L}\\p{N}_.]|\\w-)${pattern}(?![\\p{L}\\p{N}_]|[./\\\\-][\\p{L}\\p{N}])`, 'u').test(
      title,
    )
  )
}

/** A browser's title is the page's own claim, and dsh's is the name of a session, which often names a file. */
function titleOf({ window }: PresenceSample): string {
  return window && !isBrowser(window) ? folded(window.title) : ''
}

function namesFile(title: string, path: string): boolean {
  const { base, name, ext } = parse(folded(path))
  const document = title.split(/ +[-–—] +/)[0]?.replace(/^[*●•\s]+|\s*(?:\[.*]|\*)$/g, '')
  return (
    mentions(title, base) || (HIDES_EXTENSION.test(ext) && title.length > name.length && document === name)
  )
}

/** An editor's title names the project too. With another file in front, that is no evidence for this one. */
function namesFolder(title: string, path: string, root: string): boolean {
  return [dirname(path), root]
    .map((folder) => folded(basename(folder)))
    .some((name) => mentions(title, name) && !FILE_NAME.test(title.replaceAll(name, ' ')))
}

export interface Subject {
  path: string
  root: string
  /** A move is a deletion and a creation. */
  effect: Effect
}

/** What points to the person as the author of a change. */
export interface Evidence extends Pick<EventSample, 'idleMs' | 'inputAt'> {
  /** What the window that they were using shows. */
  kind: 'file' | 'file-manager' | 'folder'
}

function kindIn(sample: EventSample, { path, root, effect }: Subject): Evidence['kind'] | undefined {
  const { window, idleMs, terminalFolder } = sample
  const isFresh = idleMs <= WEAK_EVIDENCE_MS && !sample.isSuperseded
  if (terminalFolder)
    return isFresh && (isWithin(root, terminalFolder) || isWithin(terminalFolder, path))
      ? 'folder'
      : undefined
  if (!window) return undefined
  // A file manager moves files about, and does not edit them.
  if (isFileManager(window)) return isFresh && effect !== 'modified' ? 'file-manager' : undefined
  if (namesFile(titleOf(sample), path)) return 'file'
  return isFresh && namesFolder(titleOf(sample), path, root) ? 'folder' : undefined
}

/** Every sample has to point to the person, since they may be of several changes that came too fast to see apart. */
export function evidenceIn(samples: EventSample[], subject: Subject): Evidence | undefined {
  const kinds = samples.map((sample) => kindIn(sample, subject))
  const [kind, sample] = [kinds.find((each) => each !== 'file') ?? kinds[0], samples.at(-1)]
  return kind && sample && !kinds.includes(undefined)
    ? { kind, idleMs: sample.idleMs, inputAt: sample.inputAt }
    : undefined
}

/** Whether a change with no evidence could be the person's all the same, as in an editor whose title says nothing. */
export function leavesRoomForUser(sample: PresenceSample, path: string, withinMs: number): boolean {
  const { window, idleMs, awayMs } = sample
  // They are at another computer, where they may have a terminal too.
  if (idleMs > withinMs) return awayMs < idleMs && awayMs <= withinMs * 4
  return (
    sample.terminalFolder !== undefined ||
    !window ||
    !isBrowser(window) ||
    namesFile(folded(window.title), path)
  )
}

export interface Save {
  path: string
  first: number
  last: number
}

/** One input makes one save. What follows with no input in between is a program's, whatever window is in front. */
export function createInputLog(): {
  isSpent: (evidence: Evidence, save: Save) => boolean
  spend: (save: Save) => void
} {
  let latest: Save | undefined
  return {
    isSpent: ({ inputAt }, { path, first, last }) =>
      latest !== undefined &&
      inputAt <= latest.last &&
      last >= latest.first &&
      !(path === latest.path && first - latest.last <= ONE_SAVE_MS),
    spend: (save) => void (latest = save),
  }
}
