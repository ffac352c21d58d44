import { isSecretFile } from '../../core/secrets/secret-files.ts'
import { maskSecrets } from '../../core/secrets/secret-patterns.ts'
import { fileName, isTestFile } from '../../core/shell/file-kinds.ts'
import { deletes, editsInPlace, gistOf, operandsOf, writtenBy, type Gist } from '../../core/shell/gist.ts'
import { patienceFor } from '../../core/shell/jobs.ts'
import type { Localized } from '../../core/text/language.ts'
import type { Action, ShellAction } from '../../host/index.ts'
import type { Activity } from './contract.ts'
import { VERBS, type Verb, type Work } from './verbs.ts'

/** Enough beyond what is shown to recognise a secret that begins inside it. */
const KEPT_CHARS = 8000

/** A tool call as a person would describe it. It quotes the model, so its texts have yet to be redacted. */
export interface CallSummary {
  verb: Verb
  work: Work
  subject: string
  preview: string
  /** The files that it reads or writes. */
  paths: string[]
  gist?: Gist
  /** For a command: its folder, and how long it is waited for if it becomes a job. */
  workdir?: string
  patienceMs?: number
  /** What a command writes on the way to its main part, such as the script that it then runs. */
  prelude?: CallSummary
}

/**
 * A call that was stopped or declined did not go wrong. One that became a background job has no result yet, and
 * one whose exit code is hidden may never show its own.
 */
export type Ending = 'done' | keyof typeof REMARKS

const REMARKS = {
  background: { en: 'still running', zh: '仍在运行' },
  failed: { en: 'failed', zh: '失败' },
  interrupted: { en: 'stopped', zh: '已停止' },
  refused: { en: 'declined', zh: '未获批准' },
  unknown: { en: 'result unknown', zh: '结果不明' },
} satisfies Record<string, Localized>

export const kept = (text: string): string => text.slice(0, KEPT_CHARS)

const summary = (verb: Verb, subject = '', preview = '', paths: string[] = []): CallSummary => ({
  verb,
  work: VERBS[verb][0],
  subject: kept(subject),
  preview: kept(preview.trim()),
  paths: paths.filter(Boolean).map(kept),
})

function fileChange(verb: 'write' | 'edit', paths: string[], preview: string): CallSummary {
  const isSecret = paths.some((path) => isSecretFile(`/${path}`))
  const change = summary(verb, paths.map(fileName).join(', '), isSecret ? paths.join('\n') : preview, paths)
  return paths.length > 0 && paths.every(isTestFile) ? { ...change, work: 'write-test' } : change
}

const hostOf = (url: string): string => URL.parse(url.includes('://') ? url : `http://${url}`)?.host ?? ''

function subjectIn(gist: Gist): string {
  const { purpose, subject, args } = gist
  if (purpose === 'download') return hostOf(subject)
  if (deletes(gist) && subject) return operandsOf(args).map(fileName).join(', ')
  const isPath = ['test', 'script', 'read', 'list', 'files'].includes(purpose)
  return isPath ? fileName(subject).replace(/^\.$/, '') : subject
}

function shellSummary({ command, dialect, workdir }: ShellAction): CallSummary {
  // Masked first: cut out of its command, a password would no longer look like one.
  const masked = maskSecrets(kept(command), { isCommand: true })
  const gist = gistOf(masked, dialect)
  const shell = { gist, workdir: kept(workdir), patienceMs: patienceFor(masked, gist) }
  const written = writtenBy(masked, dialect).flatMap((list) => list.split(', '))
  if (gist.purpose === 'write')
    return { ...fileChange(editsInPlace(gist) ? 'edit' : 'write', written, command), ...shell }
  const prelude = written.length > 0 ? fileChange('write', written, command) : undefined
  return {
    ...summary(deletes(gist) ? 'delete' : gist.purpose, subjectIn(gist), prelude?.preview ?? command),
    ...shell,
    ...(prelude && { prelude }),
  }
}

/** Other plugins' tools mostly begin with a verb. */
function toolSummary(tool: string, input: string): CallSummary {
  const name = tool
    .replace(/^mcp__/, '')
    .replace('__', ': ')
    .replace(/(?<=[a-z])(?=[A-Z])|[_-]+/g, ' ')
  const onlyReads = /\b(?:get|list|read|search|find|query|fetch|describe|view|show)\b/i.test(name)
  return { ...summary('tool', name, input), ...(onlyReads && { work: 'read' }) }
}

export function summarize(action: Action): CallSummary {
  switch (action.kind) {
    case 'read':
      return summary('read', fileName(action.path), action.path, [action.path])
    case 'write':
    case 'edit':
      return fileChange(action.kind, action.paths, action.text)
    case 'find-files':
      return summary('find', action.pattern, action.path)
    case 'search-text':
      return summary('search', action.pattern, action.path)
    case 'shell':
      return shellSummary(action)
    case 'search-web':
      return summary('search-web', action.query)
    case 'fetch':
      return summary('download', hostOf(action.url), action.url)
    case 'plan':
      return summary('plan')
    case 'ask':
      return summary('ask', '', action.question)
    case 'delegate':
      return summary('delegate', action.task, action.brief)
    case 'program':
      return summary('program', action.purpose, action.code)
    case 'skill':
      return summary('skill', action.name)
    case 'builtin':
      return summary(action.builtin, '', action.input)
    case 'other':
      return toolSummary(action.tool, action.input)
  }
}

export function phraseOf({ verb, subject }: CallSummary, tense: 'doing' | Ending): Localized {
  const [, doing, done, zh] = VERBS[verb]
  const filled = (template: string): string =>
    template
      .replace(/\{([^|}]*)\|?([^}]*)\}/, (_choice, present: string, absent: string) =>
        subject ? present : absent,
      )
      .replace('%', () => subject)
  if (tense === 'doing' || tense === 'done')
    return { en: filled(tense === 'doing' ? doing : done), zh: filled(zh) }
  return { en: `${filled(doing)}: ${REMARKS[tense].en}`, zh: `${filled(zh)}：${REMARKS[tense].zh}` }
}

export function activityOf({ work, verb }: CallSummary): Activity {
  if (['locate', 'read', 'research'].includes(work) || verb === 'skill') return 'reading'
  return ['change', 'write-test', 'arrange', 'install'].includes(work) || verb === 'plan'
    ? 'writing'
    : 'running'
}
