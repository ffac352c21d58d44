import { basename, dirname } from 'node:path'
import { EMPTY_HASH, type Version } from '../../../services/workspace/store/version.ts'
import type { ChangeKind } from '../contract.ts'
import {
  areOfOneKind,
  follows,
  isUndone,
  mergeOrigins,
  type Change,
  type Origin,
  type StoredChange,
} from './changes.ts'

/** One thing that happened, as a person would tell it. It stands for the changes of one path or of many. */
export interface Item
  extends Origin, Pick<Change, 'path' | 'known' | 'current' | 'since' | 'shape' | 'isSeen'> {
  kind: ChangeKind
  from?: string | undefined
  members: StoredChange[]
}

export const isFolder = ({ known, current }: Pick<Item, 'known' | 'current'>): boolean =>
  (current ?? known)?.folder === true

/** How many files went with a folder. A moved file is two members, of which one had the file before. */
export const filesIn = ({ members }: Item): number =>
  members.reduce((sum, { known, files = 0 }) => sum + files + Number(known !== null && !known.folder), 0)

export function itemOf(change: StoredChange): Item {
  // Where a file and a folder have taken each other's place, the file is the news.
  const known = change.known?.folder && change.current ? null : change.known
  const current = change.current?.folder && known ? null : change.current
  return {
    ...change,
    kind: !current ? 'deleted' : known ? 'modified' : 'created',
    known,
    current,
    members: [change],
  }
}

function absorb(into: Item, other: Item): void {
  Object.assign(into, mergeOrigins(into, other), { isSeen: into.isSeen ?? other.isSeen })
  for (const member of other.members) into.members.push(member)
}

/** What may show a deletion and a creation to be one move, the surest first. */
const CLUES: ((link: Version, path: string) => string | undefined)[] = [
  ({ id }) => id,
  ({ hash, folder }, path) => (folder ? undefined : `${hash} ${basename(path)}`),
  ({ hash, folder }) => (folder || hash === EMPTY_HASH ? undefined : hash),
]

function pairMoves(items: Item[]): Item[] {
  const paired = new Set<Item>()
  for (const clue of CLUES) {
    const clueOf = ({ members: [change], path }: Item): string | undefined =>
      change?.link ? clue(change.link, path) : undefined
    const deletions = Map.groupBy(
      items.filter((item) => item.kind === 'deleted' && !paired.has(item)),
      clueOf,
    )
    deletions.delete(undefined)
    if (deletions.size === 0) continue
    for (const item of items.filter(({ kind }) => kind === 'created')) {
      const deletion = deletions.get(clueOf(item))?.pop()
      if (!deletion) continue
      paired.add(deletion)
      // One input may move many files, and then vouches only for their deletions.
      if (deletion.author === 'user' && item.author === 'unknown') item.author = 'user'
      absorb(Object.assign(item, { kind: 'renamed', from: deletion.path, known: deletion.known }), deletion)
    }
  }
  return items.filter((item) => !paired.has(item))
}

/** A folder that was moved or deleted speaks for what went with it. */
function foldIntoFolders(items: Item[]): Item[] {
  const folders = new Map(items.filter(isFolder).map((item) => [item.path, item]))

  function carrierOf(item: Item): Item | undefined {
    const parent = folders.get(dirname(item.path))
    if (!parent || parent.kind !== item.kind || item.kind === 'created') return undefined
    const wentAlong =
      item.kind === 'deleted' ||
      (parent.from === dirname(item.from ?? '') && basename(item.path) === basename(item.from ?? ''))
    return wentAlong ? (carrierOf(parent) ?? parent) : undefined
  }

  return items.flatMap((item): Item[] => {
    const carrier = carrierOf(item)
    if (!carrier) return [item]
    if (item.kind === 'renamed' && item.known?.hash !== item.current?.hash)
      return [{ ...item, kind: 'modified', from: undefined }]
    absorb(carrier, item)
    return []
  })
}

/** Tells net changes as renames, moves and deleted folders, newest first. A new folder is news only while it is empty. */
export function itemsOf(changes: StoredChange[], hasContents: (folder: string) => boolean): Item[] {
  return foldIntoFolders(pairMoves(changes.map(itemOf)))
    .filter((item) => !(item.kind === 'created' && isFolder(item) && hasContents(item.path)))
    .sort((left, right) => right.at - left.at)
}

/** Ten saves are one entry. Newest first. */
export function joinItems(items: Item[]): Item[] {
  const joined: Item[] = []
  const latest = new Map<string, Item>()
  for (const item of items.toSorted((left, right) => firstRowOf(left) - firstRowOf(right))) {
    const earlier = latest.get(item.path)
    if (earlier && item.kind === 'modified' && follows(item, earlier) && areOfOneKind(earlier, item)) {
      Object.assign(earlier, {
        current: item.current,
        shape: earlier.shape === item.shape ? item.shape : undefined,
      })
      absorb(earlier, item)
    } else {
      const copy = { ...item, members: [...item.members] }
      latest.set(item.path, copy)
      joined.push(copy)
    }
  }
  return joined
    .filter((item) => item.kind !== 'modified' || !isUndone(item, item))
    .sort((left, right) => right.at - left.at)
}

export const rowsOf = (items: Item[]): number[] =>
  items.flatMap(({ members }) => members.flatMap(({ rows }) => rows))

/** When it was first recorded, as a number that only grows. */
export const firstRowOf = ({ members }: Item): number => members[0]?.rows[0] ?? 0
