import { localize } from '../../core/text/language.ts'
import type { Answer, Ask, Question, SessionFacts } from '../events/vocabulary.ts'
import { argumentsOf, listed } from '../versions/actions.ts'
import { record, records, string } from '../versions/coerce.ts'
import type { DshSession } from '../versions/dsh.ts'
import { logOf } from '../versions/sessions.ts'

/** An approval or a question that waits for the person. */
export interface HostRequest {
  session: SessionFacts
  ask: Ask
  /** Aborts once it no longer waits, with a `RequestEnd` as its reason. */
  over: AbortSignal
  /** Whether the agent has gone on without an answer, as it does when a timed question runs out. */
  isLate?: () => boolean
  /** Whether dsh took this answer. The caller has checked that it fits. */
  answer: (answer: Answer) => Promise<boolean>
}

/** `withdrawn` means that no one answered, as when the turn was stopped. */
export type RequestEnd = 'allowed' | 'denied' | 'answered' | 'withdrawn'

const ENDS = new Map<unknown, RequestEnd>([
  ['allowed-once', 'allowed'],
  ['rejected', 'denied'],
  ['answered', 'answered'],
])

export const endOf = (outcome: unknown): RequestEnd =>
  ENDS.get(record(outcome).answers ? 'answered' : outcome) ?? 'withdrawn'

export type RequestListener = (request: HostRequest) => unknown

type Data = Record<string, unknown>

const CALL_EVENTS = new Set(['tool/call', 'tool/code-dispatch-start', 'tool/ptc-dispatch-start'])

/** The command, then every other argument that has an effect. */
function callIn(session: DshSession, callId: unknown, tool: string): string | undefined {
  const log = logOf(session) ?? []
  const calls = log
    .slice(log.findLastIndex(({ type }) => type === 'step/start') + 1)
    .flatMap(({ type, data }) => (CALL_EVENTS.has(type) ? [record(data)] : []))
    .filter((data) => (data.subCallId ?? data.callId) === callId)
  // A model can give two calls one id, and the wrong one must not be shown.
  const [call, twin] = calls
  if (!call || twin || call.name !== tool) return undefined
  const args = argumentsOf(call.arguments)
  const { justification: _justification, sandbox_permissions: _inReason, ...effective } = args
  if (tool !== 'bash' && tool !== 'pwsh') return listed(effective)
  const { command, description: _description, ...rest } = effective
  return [string(command), listed(rest)].filter(Boolean).join('\n')
}

export function approvalIn(session: DshSession, { toolName, callId, reason, displayReason }: Data): Ask {
  const tool = string(toolName)
  return {
    kind: 'approval',
    tool,
    reason: localize((language) => string(record(displayReason)[language] ?? reason)),
    call: callIn(session, callId, tool),
  }
}

function questionIn({ id, question, detail, options, multiSelect, intent }: Data): Question {
  const grantedBy = string(record(intent).approve)
  return {
    id: string(id),
    question: string(question),
    detail: string(detail),
    options: records(options).map((each) => ({
      label: string(each.label),
      description: string(each.description),
    })),
    multiSelect: multiSelect === true,
    ...(grantedBy && { grantedBy }),
  }
}

export const questionsIn = ({ questions }: Data): Ask => ({
  kind: 'question',
  questions: records(questions).map(questionIn),
})

/** An answer in dsh's form. */
export const outcomeOf = (answer: Answer): unknown =>
  'allow' in answer ? (answer.allow ? 'allowed-once' : 'rejected') : answer
