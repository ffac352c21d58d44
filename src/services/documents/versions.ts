// Compares two versions of a document that git's objects hold.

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
  const [isNew = false, isGone = false] = blobs.map((blob) => /^0+$/.test(blob))

  async function contentOf(blob = ''): Promise<DocumentText | { text: '' }> {
    if (/^0+$/.test(blob)) return { text: '' }
    if (Number(git(top ?? '', 'cat-file', '-s', blob)) > DOCUMENT_MAX_BYTES) return { omission: 'too-large' }
    const bytes = git(top ?? '', 'cat-file', 'blob', blob)
    return bytes ? extractText(format, bytes) : { omission: 'no-earlier-text' }
  }

  const [old, fresh] = [await contentOf(blobs[0]), await contentOf(blobs[1])]
  if ('omission' in fresh) return { omission: fresh.omission }
  if ('omission' in old) return { omission: 'no-earlier-text' }
  return { ...(await compareContents(old, fresh, { path, deadline: Infinity })), isNew, isGone }
}
