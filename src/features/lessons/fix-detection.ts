// Whether a call that worked answers one that failed, and what made the difference.

import { fileName } from '../../core/shell/file-kinds.ts'
import type { Attempt } from './attempts.ts'
import { isPassing } from './causes.ts'
import { commandCure } from './command-fixes.ts'
import {
  afterRetry,
  changesFile,
  fix,
  isCommand,
  isSoon,
  type DetectedFix,
  type FailureHistory,
} from './remedies.ts'

/** A file's name, with the extensions that get mistaken for each other made one. */
const nameOf = (path: string): string =>
  fileName(path)
    .toLowerCase()
    .replace(/\.[cm]?[jt]sx?$/, '.js')
    .replace(/\.(?:ya?ml|toml|jsonc?)$/, '.yml')
    .replace(/\.(?:mdx?|rst|txt)$/, '.md')

function fileCure(lesson: FailureHistory, worked: Attempt): DetectedFix {
  const { cause, failed, since } = lesson
  const isEdit = cause === 'edit-mismatch' || cause === 'unread-file'
  const isSameUse = changesFile(failed) === changesFile(worked)
  if (worked.target !== failed.target) {
    const isElsewhere = !isEdit && isSameUse && nameOf(worked.target) === nameOf(failed.target)
    // Many a project has several files called index or README.
    return isElsewhere && isSoon(lesson) ? fix('instead', worked.target) : undefined
  }
  // The agent looked whether the file is there, and then made it.
  if (cause === 'missing-file' && worked.kind === 'write') return 'went-away'
  if (!isSameUse) return undefined
  if (!isEdit) return afterRetry(lesson)
  if (since?.some(({ kind, target }) => kind === 'read' && target === failed.target)) return fix('reread')
  if (worked.fingerprint === failed.fingerprint) return 'went-away'
  return cause === 'unread-file' ? fix('reread') : fix(worked.kind === 'write' ? 'rewrite' : 'exact-text')
}

function toolCure(lesson: FailureHistory, worked: Attempt): DetectedFix {
  const { cause, failed } = lesson
  if (worked.fingerprint === failed.fingerprint) return afterRetry(lesson)
  const siteOf = ({ target }: Attempt): string =>
    (worked.kind === 'fetch' && URL.parse(target)?.host) || target
  if (siteOf(worked) !== siteOf(failed)) return undefined
  if (isPassing(cause)) return 'went-away'
  if (!isSoon(lesson)) return undefined
  if (worked.kind === 'tool') {
    // A call about another file or query has worked for reasons of its own.
    const isRelated = failed.kind === 'tool' && Boolean(failed.subject) && worked.subject === failed.subject
    return isRelated && cause !== 'missing-file' ? fix('arguments', worked.input) : undefined
  }
  return worked.target === failed.target ? 'went-away' : fix('instead', worked.target, true)
}

const isOnFile = ({ kind }: Attempt): boolean => kind === 'read' || kind === 'write' || kind === 'edit'

export function detectFix(lesson: FailureHistory, worked: Attempt): DetectedFix {
  const { failed } = lesson
  const isMadeNow = lesson.cause === 'missing-file' && worked.kind === 'write'
  if (isMadeNow && isCommand(failed) && failed.operands.includes(fileName(worked.target))) return 'went-away'
  if (isCommand(failed)) return isCommand(worked) ? commandCure(lesson, failed, worked) : undefined
  if (isOnFile(failed)) return isOnFile(worked) ? fileCure(lesson, worked) : undefined
  return failed.kind === worked.kind ? toolCure(lesson, worked) : undefined
}
