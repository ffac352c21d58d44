// Compares two versions of a document, given as bytes or as git's objects.

import { delimiter, join } from 'node:path'
import { compareContents, type Comparison } from '../workspace/diff/contents.ts'
import { repositoryAround } from '../workspace/git/repository.ts'
import { runGit } from '../workspace/git/run.ts'
import { extractText } from './extract.ts'
import { DOCUMENT_MAX_BYTES, type DocumentText, type Format } from './formats.ts'

/** A line of `git diff-tree -z`: the two blobs and the file's later name. */
const ENTRY = /:\d+ \d+ (\w+) (\w+) (?:[RC]\d*\0[^\0]*|\w)\0([^\0]*)\0/g

export interface GitVersions {
  /** Absolute. */
  path: string
  /** A folder in the repository. */
  folder: string
  /** The ids of two trees. */
  before: string
  after: string
  /** Folders of objects besides the repository's own. */
  objectDirs: string[]
}

export type VersionsCompared = Comparison & { isNew?: boolean; isGone?: boolean }

export async function compareVersions(
  { path, folder, before, after, objectDirs }: GitVersions,
  format: Format,
): Promise<VersionsCompared> {
  const git = (from: string, ...args: string[]): Buffer | undefined =>
    runGit(from, args, { GIT_ALTERNATE_OBJECT_DIRECTORIES: objectDirs.join(delimiter) })
  const top = repositoryAround(folder)?.top
  const changes = (top && git(top, 'diff-tree', '-r', '-z', '-M', before, after, '--')?.toString()) ?? ''
  const blobs = [...changes.matchAll(ENTRY)]
    .find(([, , , name = '']) => join(top ?? '', name) === path)
    ?.slice(1, 3)
  if (!top || !blobs) return { omission: 'no-earlier-text' }
  const sizes = blobs.map((blob) => Number(git(top, 'cat-file', '-s', blob) ?? 0))
  if (sizes.some((size) => size > DOCUMENT_MAX_BYTES)) return { omission: 'too-large' }
  const [old, fresh] = blobs.map((blob) => (/^0+$/.test(blob) ? null : git(top, 'cat-file', 'blob', blob)))
  if (old === undefined || fresh === undefined) return { omission: 'no-earlier-text' }
  return { ...(await compareFiles(path, format, old, fresh)), isNew: !old, isGone: !fresh }
}

/** Null is no file. */
export async function compareFiles(
  path: string,
  format: Format,
  before: Uint8Array | null,
  after: Uint8Array | null,
): Promise<Comparison> {
  const contentOf = async (bytes: Uint8Array | null): Promise<DocumentText | { text: '' }> =>
    bytes?.length ? extractText(format, Buffer.from(bytes)) : { text: '' }
  const [old, fresh] = [await contentOf(before), await contentOf(after)]
  if ('omission' in fresh) return { omission: fresh.omission }
  return 'omission' in old
    ? { omission: 'no-earlier-text' }
    : compareContents(old, fresh, { path, deadline: Infinity })
}
