import { createHash } from 'node:crypto'
import type { Action } from '../events/vocabulary.ts'
import { BUILTIN_TOOLS } from './builtin-tools.ts'
import { number, record, records, string } from './coerce.ts'

/** The log holds a JSON string for a direct call and an object for a nested one. */
export function argumentsOf(raw: unknown): Record<string, unknown> {
  if (typeof raw !== 'string') return record(raw)
  try {
    return record(JSON.parse(raw))
  } catch {
    // Models do write broken JSON. The call still happened, and dsh reports its failure.
    return {}
  }
}

function pathsInPatch(patch: string): string[] {
  const headers = patch.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm)
  return [...headers].map(([, path = '']) => path.trim())
}

export function listed(args: Record<string, unknown>): string {
  return Object.entries(args)
    .map(([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join('\n')
}

/** What the model says about a call is no part of the call. */
export function fingerprintOf(tool: string, rawArguments: unknown): string {
  const { description: _description, justification: _justification, ...args } = argumentsOf(rawArguments)
  const sorted = Object.entries(args).sort(([left], [right]) => (left < right ? -1 : 1))
  return createHash('sha256')
    .update(JSON.stringify([tool, sorted]))
    .digest('base64url')
}

const readOf = (path: unknown, range: unknown): Action => ({
  kind: 'read',
  path: string(path),
  ...(range !== undefined && { isPartial: true }),
})

export function actionOf(tool: string, rawArguments: unknown): Action {
  const args = argumentsOf(rawArguments)
  switch (tool) {
    case 'read':
    case 'read_image':
      return readOf(args.file_path, args.offset ?? args.limit)
    case 'write':
    case 'edit':
      return { kind: tool, paths: [string(args.file_path)], text: string(args.content ?? args.new_string) }
    case 'apply_patch': {
      const patch = string(args.input)
      return { kind: 'edit', paths: pathsInPatch(patch), text: patch.match(/(?<=^\+).*/gm)?.join('\n') ?? '' }
    }
    case 'str_replace_editor':
      if (args.command === 'view') return readOf(args.path, args.view_range)
      return {
        kind: args.command === 'create' ? 'write' : 'edit',
        paths: [string(args.path)],
        text: string(args.file_text ?? args.new_str),
      }
    case 'glob':
    case 'grep':
      return {
        kind: tool === 'glob' ? 'find-files' : 'search-text',
        pattern: string(args.pattern),
        path: string(args.path),
      }
    case 'bash':
    case 'pwsh':
      return {
        kind: 'shell',
        command: string(args.command),
        dialect: tool === 'bash' ? 'bash' : 'powershell',
        workdir: string(args.workdir),
        background: args.run_in_background === true,
        timeoutMs: number(args.timeoutMs),
        escalated: Boolean(args.sandbox_permissions),
      }
    case 'web_search':
      return {
        kind: 'search-web',
        query: [args.query, args.queries].flat().map(string).filter(Boolean).join('; '),
      }
    case 'web_fetch':
      return { kind: 'fetch', url: string(args.url) }
    case 'todo_write':
      return { kind: 'plan' }
    case 'ask_user_question':
      return { kind: 'ask', question: string(records(args.questions)[0]?.question) }
    case 'exit_plan_mode':
      return { kind: 'ask', question: string(args.plan) }
    case 'subagent':
    case 'subagent_fork':
    case 'spawn_teammate':
      return { kind: 'delegate', task: string(args.description), brief: string(args.prompt) }
    case 'ralph':
      return { kind: 'delegate', task: string(args.objective), brief: '' }
    case 'workflow':
      return { kind: 'delegate', task: string(record(args.meta).description), brief: string(args.script) }
    case 'run_code':
      return { kind: 'program', purpose: string(args.description), code: string(args.code) }
    case 'skill':
      return { kind: 'skill', name: string(args.name) }
    default: {
      const [builtin, input] = [BUILTIN_TOOLS.get(tool), listed(args)]
      const job = string(args.job_id)
      return builtin
        ? { kind: 'builtin', builtin, input, ...(job && { job }) }
        : { kind: 'other', tool, input }
    }
  }
}
