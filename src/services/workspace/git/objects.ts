// What git has stored. Paths are absolute.

import { createHash } from 'node:crypto'
import { join, relative, sep } from 'node:path'
import { statsOf } from '../watch/disk.ts'
import type { Repository } from './repository.ts'
import { fieldsOf, runGit } from './run.ts'

/** By the length of an id, which depends on the repository's hash function. */
const EMPTY_TREES: Record<number, string> = {
  40: '4b825dc642cb6eb9a060e54bf8d69288fbee4904',
  64: '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321',
}
const INDEX_ENTRY =
  /\d+ (?<blob>[a-f\d]+) 0\t(?<path>[^\0]+)\0 +ctime: .*\n +mtime: (?<seconds>\d+):(?<nanos>\d+)\n/g

/** Git writes an id of zeros for a file or a commit that does not exist. */
export const isNone = (id: string): boolean => /^0*$/.test(id)

const emptyTreeLike = (id: string): string => EMPTY_TREES[id.length] ?? ''

/** The new blob of each path that differs, from the raw output of a diff. */
function blobsIn({ top }: Repository, command: string, ...operands: string[]): [string, string][] {
  const fields = fieldsOf(top, [
    command,
    '-r',
    '-z',
    '--raw',
    '--no-renames',
    '--ignore-submodules',
    ...operands,
    '--',
  ])
  return fields.flatMap((path, index) =>
    index % 2 === 1 ? [[join(top, path), fields[index - 1]?.split(' ')[3] ?? ''] as [string, string]] : [],
  )
}

export const blobsBetween = (repository: Repository, from: string, to: string): [string, string][] =>
  blobsIn(
    repository,
    'diff-tree',
    isNone(from) ? emptyTreeLike(to) : from,
    isNone(to) ? emptyTreeLike(from) : to,
  )

export const stagedPaths = (repository: Repository): string[] =>
  blobsIn(repository, 'diff-index', '--cached', 'HEAD').map(([path]) => path)

/** A stash's third parent holds its untracked files. */
export const stashedPaths = (repository: Repository, stash: string): string[] =>
  [
    ...blobsBetween(repository, `${stash}^1`, stash),
    ...blobsBetween(repository, emptyTreeLike(stash), `${stash}^3`),
  ].map(([path]) => path)

export const conflictedPaths = ({ top }: Repository): string[] => [
  ...new Set(
    fieldsOf(top, ['ls-files', '-z', '--unmerged']).map((entry) =>
      join(top, entry.slice(entry.indexOf('\t') + 1)),
    ),
  ),
]

export interface IndexEntry {
  blob: string
  /** The file's modification time when git last wrote or read it. */
  mtimeMs: number
}

export function indexOf({ top }: Repository): Map<string, IndexEntry> {
  const entries = new Map<string, IndexEntry>()
  const listing = runGit(top, ['ls-files', '-z', '--stage', '--debug'])?.toString() ?? ''
  for (const { groups: { blob = '', path = '', seconds, nanos } = {} } of listing.matchAll(INDEX_ENTRY))
    entries.set(join(top, path), { blob, mtimeMs: Number(seconds) * 1000 + Number(nanos) / 1e6 })
  return entries
}

export const bytesOf = ({ top }: Repository, blob: string): Buffer | undefined =>
  runGit(top, ['cat-file', 'blob', blob])

/** When a blob was last added from a file. Zero for one that has been packed. */
export const addedAt = ({ commonDir }: Repository, blob: string): number =>
  statsOf(join(commonDir, 'objects', blob.slice(0, 2), blob.slice(2)))?.mtimeMs ?? 0

/** The blob that holds just this text, if git has one other than the index's for that path. `like` is any id of the repository. */
export function otherBlobOf(
  { top }: Repository,
  path: string,
  text: string,
  like: string,
): string | undefined {
  const idOf = (content: string): string =>
    createHash(like.length > 40 ? 'sha256' : 'sha1')
      .update(`blob ${Buffer.byteLength(content)}\0${content}`)
      .digest('hex')
  // Our texts all end with a line break.
  const blob = [text, text.slice(0, -1)].map(idOf).find((id) => runGit(top, ['cat-file', '-e', id]))
  const staged = blob && runGit(top, ['rev-parse', `:0:${relative(top, path).replaceAll(sep, '/')}`])
  return staged?.toString().trim() === blob ? undefined : blob
}
