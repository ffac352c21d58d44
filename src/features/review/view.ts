// A session's turns as the routes show them.

import { keepRecent } from '../../core/runtime/lru.ts'
import { isSecretFile } from '../../core/secrets/secret-files.ts'
import { decodeText, encodingOf } from '../../core/text/decode.ts'
import { isNotebook } from '../../services/documents/notebook.ts'
import type { Comparison } from '../../services/workspace/diff/contents.ts'
import type { CompareFiles } from '../../services/workspace/diff/files.ts'
import { linesOf } from '../../services/workspace/diff/hunks.ts'
import type { ReviewFile, ReviewTurn, Side } from './contract.ts'
import { pictureTypeOf } from './pictures.ts'
import type { TurnKey, ViewRequest } from './protocol.ts'
import type { Copies } from './store/copies.ts'
import type { History, Undo } from './store/history.ts'
import { isFileOrLink, type Maybe } from './store/state.ts'
import {
  afterOf,
  beforeOf,
  certaintyOf,
  changesOf,
  isOfFile,
  kindOf,
  noCopyOf,
  type FileChange,
} from './undo/changes.ts'
import { createContents } from './undo/contents.ts'
import { isMergeable, linesOfBytes } from './undo/merge.ts'

const FILES_MAX = 1000
const DIFFS_KEPT = 100

/** `headings` are those of the hunks that can be undone one by one. */
type Diff = Comparison & { headings: string[] }

export interface Views {
  changesIn: (key: TurnKey) => FileChange[]
  diffOf: (change: FileChange) => Promise<Diff>
  turnsOf: (request: ViewRequest) => Promise<ReviewTurn[]>
  picture: (key: TurnKey, path: string, side: Side) => Buffer | undefined
}

/** Whether the lines of its diff are those of its bytes. */
function hasPlainLines(bytes: Buffer | null): boolean {
  const encoding = bytes && isMergeable(bytes) && encodingOf(bytes)
  return Boolean(
    bytes && encoding && linesOf(decodeText(bytes, encoding)).length === linesOfBytes(bytes).length,
  )
}

export function createViews(history: History, copies: Copies, compareFiles: CompareFiles): Views {
  const diffs = new Map<string, Diff>()
  const changesIn = (key: TurnKey): FileChange[] =>
    changesOf(history.stepsOf(key), createContents(copies).undoable).filter(isOfFile)

  async function diffOf(change: FileChange): Promise<Diff> {
    const { path, from = path, steps } = change
    const key = JSON.stringify([path, steps])
    const known = diffs.get(key)
    if (known) return known
    if (isSecretFile(from)) return { omission: 'secret', headings: [] }
    const contents = createContents(copies)
    const [before, after] = [contents.baseOf(change), afterOf(change)].map((state) =>
      isFileOrLink(state) ? contents.bytesOf(state) : null,
    )
    if (before === undefined || after === undefined) return { headings: [] }
    const comparison = await compareFiles(path, before, after)
    const isByLine =
      !isNotebook(path) && afterOf(change)?.type === 'file' && [before, after].every(hasPlainLines)
    const diff = { ...comparison, headings: (isByLine && comparison.diff?.match(/^@@ -\d.*/gm)) || [] }
    keepRecent(diffs, key, diff, DIFFS_KEPT)
    return diff
  }

  async function fileOf(change: FileChange, undos: Undo[], hasDiff: boolean): Promise<ReviewFile> {
    const [{ path, from }, before, after] = [change, beforeOf(change), afterOf(change)]
    const { headings = [], ...comparison } = hasDiff ? await diffOf(change) : {}
    const noCopy = noCopyOf(change, copies)
    const undone = undos.some(({ hunk }) => hunk === null) ? 'all' : undos.length > 0 ? 'part' : undefined
    const isStored = (state: Maybe): boolean => state?.type === 'file' && !state.noCopy
    const hasNewMode = isStored(before) && isStored(after) && before?.mode !== after?.mode
    return {
      path,
      from,
      kind: kindOf(change),
      canUndo: !noCopy && undone !== 'all',
      noCopy,
      certainty: certaintyOf(change),
      undone,
      ...comparison,
      undoneHunks: headings.length > 0 ? undos.flatMap(({ hunk }) => hunk ?? []) : undefined,
      modes: hasNewMode ? [before?.mode.toString(8) ?? '', after?.mode.toString(8) ?? ''] : undefined,
      pictures: pictureTypeOf(path)
        ? (['before', 'after'] as const).filter((side) => isStored(side === 'before' ? before : after))
        : undefined,
    }
  }

  return {
    changesIn,
    diffOf,
    async turnsOf({ session, turn: wanted, path, diffs: diffsMax }) {
      const turns: ReviewTurn[] = []
      let diffsLeft = diffsMax
      for (const turn of history.turnsOf(session).filter((each) => (wanted ?? each) === each)) {
        const [changes, files] = [changesIn({ session, turn }), [] as ReviewFile[]]
        const undos = Map.groupBy(history.undosOf({ session, turn }), ({ file }) => file)
        for (const change of changes.filter((each) => (path ?? each.path) === each.path).slice(0, FILES_MAX))
          files.push(await fileOf(change, undos.get(change.path) ?? [], diffsLeft-- > 0))
        const undoneCount = changes.filter((change) =>
          undos.get(change.path)?.some(({ hunk }) => hunk === null),
        ).length
        if (changes.length > 0) turns.push({ id: turn, files, count: changes.length, undoneCount })
      }
      return turns
    },
    picture(key, path, side) {
      const change = changesIn(key).find((each) => each.path === path && !isSecretFile(each.from ?? path))
      const state = change && (side === 'before' ? beforeOf(change) : afterOf(change))
      return state?.type === 'file' && !state.noCopy ? copies.read(state.hash) : undefined
    },
  }
}
