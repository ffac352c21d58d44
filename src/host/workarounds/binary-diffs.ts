// dsh 0.2's Review says "Binary file" of a document. Both versions are in git objects that it keeps in a temporary folder.

import { readdir } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { realPath } from '../../core/storage/paths.ts'
import type { Adapter } from '../connection.ts'
import { record } from '../versions/coerce.ts'

const SCRATCH_PREFIX = 'dsh-workspace-changes-'
const LINE_NUMBERS = /^@@ -(\d+),\d+ \+(\d+),\d+ @@/

/** Resolves to a diff in the trail's form, or to undefined to leave dsh's answer. */
export type DiffBinary = (versions: {
  path: string
  folder: string
  before: string
  after: string
  objectDirs: string[]
}) => Promise<{ diff: string; isNew?: boolean; isGone?: boolean } | undefined>

/** dsh's page draws a heading of its own, so what ours say becomes an unchanged line. */
function hunksIn(diff: string): object[] {
  let [oldStart, newStart] = [1, 1]
  return diff.split(/\n(?=@@ )/).map((hunk) => {
    const [, old = oldStart, fresh = newStart] = LINE_NUMBERS.exec(hunk) ?? []
    const lines = hunk
      .replace(new RegExp(`${LINE_NUMBERS.source}.*\n`), '')
      .split('\n')
      .map((line) =>
        /^[-+ ]/.test(line)
          ? line
          : ` ${line.replace(/^@@ (.*?) @@( |$)/, (_all, what: string, more: string) => (more ? `${what}: ` : what))}`,
      )
    const [oldLines = 0, newLines = 0] = ['+', '-'].map(
      (sign) => lines.filter((line) => !line.startsWith(sign)).length,
    )
    ;[oldStart, newStart] = [Number(old) + oldLines, Number(fresh) + newLines]
    return { oldStart: Number(old), oldLines, newStart: Number(fresh), newLines, lines }
  })
}

async function scratchObjects(): Promise<string[]> {
  const names = await readdir(tmpdir()).catch(() => [])
  return names
    .filter((name) => name.startsWith(SCRATCH_PREFIX))
    .map((name) => join(tmpdir(), name, 'objects'))
}

export const binaryDiffs =
  (diffOf: DiffBinary): Adapter =>
  ({ ctx, scope }) => {
    void ctx.inject(['workspaceChanges'], (child) => {
      const changes = child.workspaceChanges
      const original = changes.diff
      const withOurs: typeof original = async (session, seq, index, signal) => {
        const answer = await original(session, seq, index, signal)
        const { kind, path, display } = record(answer)
        const { cwd, snapshot } = changes.summary(session, seq) ?? {}
        if (scope.closed || kind !== 'binary' || typeof path !== 'string' || !cwd || !snapshot) return answer
        const folder = realPath(cwd)
        const ours = await diffOf({
          ...snapshot,
          folder,
          path: resolve(folder, path),
          objectDirs: await scratchObjects(),
        })
        if (!ours) return answer
        return {
          kind: 'text',
          path,
          display,
          before: !ours.isNew,
          after: !ours.isGone,
          coarse: false,
          hunks: hunksIn(ours.diff),
        }
      }
      changes.diff = withOurs
      child.effect(() => () => {
        if (changes.diff === withOurs) changes.diff = original
      })
    })
  }
