import { withoutJson } from '../../core/runtime/errors.ts'
import { senderOf } from '../delivery/message-ids.ts'
import { featureIn } from '../delivery/messages.ts'
import type { EventBody, Outcome, Todo } from '../events/vocabulary.ts'
import { actionOf, fingerprintOf } from './actions.ts'
import { number, record, records, string } from './coerce.ts'
import type { DshEvent } from './dsh.ts'
import { isReadable, toolResultIn } from './event-shapes.ts'
import { isOurSource } from './log-format.ts'
import { jobEndOf, jobNoticeIn, resultOf } from './results.ts'

type Data = Record<string, unknown>

const OUTCOMES: Partial<Record<string, Outcome>> = { completed: 'done', aborted: 'stopped', error: 'failed' }
const TODO_STATUSES: Partial<Record<string, Todo['status']>> = { in_progress: 'active', completed: 'done' }

function textOf(content: unknown, type = 'text'): string {
  return records(content)
    .filter((block) => block.type === type)
    .map((block) => string(block.text))
    .join('\n')
}

export function translateChunk(rawChunk: unknown): EventBody | undefined {
  const { type, text, name } = record(rawChunk)
  if (type === 'tool-call-delta')
    return { type: 'drafting', ...(Boolean(name) && { kind: actionOf(string(name), {}).kind }) }
  if (type !== 'text-delta' && type !== 'reasoning-delta') return undefined
  return { type: 'output', channel: type === 'text-delta' ? 'text' : 'reasoning', text: string(text) }
}

function turnEnded(data: Data): EventBody {
  const reason = record(data.reason)
  // Whatever else ends a turn (the token limit, a block, a crash) leaves its work unfinished.
  const outcome = OUTCOMES[string(reason.kind)] ?? 'cut-short'
  const error = withoutJson(string(record(reason.error).message))
  return { type: 'turn-ended', outcome, ...(error && { error }) }
}

/** dsh adds this block to a subagent's task. */
const RETURN_GUIDANCE = /\nYour parent agent id is "[^\n]*$/

/** The prompts in a message from the scheduler or about a goal, which quote them as JSON. */
function tasksIn(text: string): string {
  const quoted = text.matchAll(
    /(?:^reminder_prompt_json: |"reminder_prompt":|^Objective: )("(?:[^"\\\n]|\\["\\/bfnrt]|\\u[\da-f]{4})*")/gm,
  )
  return [...quoted].map(([, json = '']) => JSON.parse(json) as string).join(' + ')
}

const REPORTERS = new Set<unknown>(['subagent-settled', 'subagent-report', 'agent-message', 'coordinator'])

function userMessage(data: Data): EventBody {
  const [messageId, text, source] = [string(data.id), textOf(data.content), record(data.source)]
  const { kind, plugin = kind, round } = source
  const from = senderOf(messageId) ?? (isOurSource(source) ? featureIn(text) : undefined)
  const message = { messageId, ...(from && { from }) }
  if (kind === 'user') return { ...message, type: 'prompt', text: text.replace(RETURN_GUIDANCE, '') }
  const jobEnd = plugin === 'tool-jobs' && jobNoticeIn(text)
  if (jobEnd) return { type: 'job-ended', isTold: true, ...jobEnd }
  if (REPORTERS.has(kind) || (kind === 'goal' && number(round) > 1))
    return { ...message, type: 'context', carriesOn: true }
  const task = (plugin === 'schedule' || kind === 'goal') && tasksIn(text)
  const schedules =
    plugin === 'schedule' && text.match(/(?<=^schedule_id_json: "|[[,]\{"schedule_id":")[^"]+/gm)
  return { ...message, type: 'context', ...(task && { task }), ...(schedules && { schedules }) }
}

function toolResult(data: Data): EventBody {
  const result = toolResultIn(data)
  return toolFinished(string(result.toolCallId), result, data.error)
}

function toolFinished(callId: string, result: Data, error: unknown): EventBody {
  const code = string(record(error).code)
  return {
    type: 'tool-finished',
    callId,
    ...resultOf(textOf(result.content), result.isError === true, code),
  }
}

function callIn({ name, arguments: args }: Data, folder: string | undefined) {
  return {
    action: actionOf(string(name), args),
    fingerprint: fingerprintOf(string(name), args),
    ...(folder && { folder }),
  }
}

/**
 * One session event in our words. Undefined for the many that concern no feature, and for one that cannot be read.
 * `folder` is the session's at that time.
 */
export function translateEvent(
  event: DshEvent,
  folder?: string,
  onUnreadable?: (type: string) => void,
): EventBody | undefined {
  const { type, surfaceOp } = event
  // Compaction logs shortened copies of old messages. Nothing new happened.
  if (surfaceOp !== undefined && surfaceOp !== 'append') return undefined
  if (!isReadable(event)) {
    onUnreadable?.(type)
    // A turn is over even if we cannot tell how.
    if (type !== 'turn/end') return undefined
  }
  const data = record(event.data)
  switch (type) {
    case 'turn/start':
      return { type: 'turn-started' }
    case 'turn/end':
      return turnEnded(data)
    case 'step/start':
      return { type: 'step-started' }
    case 'user/message':
      return userMessage(data)
    case 'assistant/chunk':
      return translateChunk(data.chunk)
    case 'assistant/message': {
      const { id, content } = record(data.message)
      return {
        type: 'reply',
        messageId: string(id),
        text: textOf(content),
        reasoning: textOf(content, 'reasoning'),
      }
    }
    case 'tool/call':
      return {
        type: 'tool-called',
        callId: string(data.callId),
        ...callIn(data, folder),
      }
    case 'tool/result':
      return toolResult(data)
    case 'tool/code-dispatch-start':
    case 'tool/ptc-dispatch-start':
      return {
        type: 'tool-called',
        callId: string(data.subCallId),
        parentCallId: string(data.parentCallId),
        ...callIn(data, folder),
      }
    case 'tool/code-dispatch':
    case 'tool/ptc-dispatch':
      return toolFinished(string(data.subCallId), data, data.error)
    case 'job/settled':
      return {
        type: 'job-ended',
        job: string(data.jobId),
        ...jobEndOf(string(data.status), string(data.detail)),
      }
    case 'todo/write':
      return {
        type: 'todos',
        todos: records(data.todos).map(({ content, status }) => ({
          title: string(content),
          status: TODO_STATUSES[string(status)] ?? 'pending',
        })),
      }
    case 'approval/asked':
      return { type: 'approval-asked', approvalId: string(data.id), tool: string(data.toolName) }
    case 'approval/decided':
      return { type: 'approval-decided', approvalId: string(data.id) }
    case 'llm/retry':
      return {
        type: 'retry',
        attempt: number(data.retry),
        delayMs: number(data.delayMs),
        rateLimited: record(data.failure).code === 'RATE_LIMIT',
      }
    default:
      return undefined
  }
}
