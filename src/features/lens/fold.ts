import type { AgentEvent } from '../../host/index.ts'
import { barAfter, EMPTY_BAR, setBack } from './bar.ts'
import { kept } from './call-summary.ts'
import { endJob, finishCall, startCall } from './calls.ts'
import type { Activity, TaskKind } from './contract.ts'
import { confirmed, NO_EFFORT } from './estimate.ts'
import { FIRST_STEP } from './inferred-steps.ts'
import { claimsSuccess, intentOf, SENTENCE_END, TAIL_CHARS } from './intent.ts'
import { OUTLINES } from './outlines.ts'
import { beginSteps, planIn, plannedAfterWords, type PlannedSteps } from './planned-steps.ts'
import { carriesOn, kindOf } from './request.ts'
import type { Turn } from './turn.ts'

type Event<Type extends AgentEvent['type']> = AgentEvent & { type: Type }

function outlineFor(kind: TaskKind): PlannedSteps | undefined {
  const steps = OUTLINES[kind]
  return steps && beginSteps(steps, false)
}

/** Until a prompt says otherwise, a turn carries on with the last request. */
function begin(last: Turn | undefined, at: number): Turn {
  const { kind = 'general', request = '', jobs = [] } = last ?? {}
  return {
    startedAt: at,
    heardAt: at,
    kind,
    request,
    isUnderWay: false,
    running: [],
    finished: [],
    jobs,
    files: [],
    approvals: [],
    retry: undefined,
    retries: 0,
    output: 'thinking',
    tail: '',
    intent: undefined,
    todos: [],
    unlisted: 0,
    planned: outlineFor(kind),
    proposal: undefined,
    inferred: FIRST_STEP,
    effort: NO_EFFORT,
    bar: EMPTY_BAR,
  }
}

function hearPrompt(turn: Turn, text: string, at: number): Turn {
  if (carriesOn(text)) return turn
  const [kind, request] = [kindOf(text), kept(text)]
  if (!turn.isUnderWay) return { ...turn, kind, request, planned: outlineFor(kind) }
  // Once work has been done, a further instruction adds to the task and does not replace it.
  const isNewTask = kind !== 'general' && kind !== turn.kind && turn.inferred.seen.length === 0
  const planned = isNewTask ? outlineFor(kind) : turn.planned
  return {
    ...turn,
    ...(isNewTask && { kind }),
    request: isNewTask ? request : kept([turn.request, request].filter(Boolean).join(' + ')),
    // An outline starts over for the added work, and a plan no longer covers all of it.
    planned: planned && outlineFor(isNewTask ? kind : turn.kind),
    unlisted: turn.unlisted + 1,
    effort: NO_EFFORT,
    bar: setBack(turn, at),
  }
}

function hearOutput(turn: Turn, { channel, text }: Event<'output'>): Turn {
  const tail = ((turn.output === channel ? turn.tail : '') + text).slice(-TAIL_CHARS)
  // Judged a sentence at a time, so that the line does not flicker.
  const intent = (SENTENCE_END.test(text) && intentOf(tail)) || turn.intent
  return { ...turn, output: channel, tail, intent }
}

function hearDraft(turn: Turn, { kind }: Event<'drafting'>): Turn {
  if (kind === undefined) return turn
  const output: Activity = kind === 'write' || kind === 'edit' ? 'writing' : 'thinking'
  return { ...turn, output }
}

function hearReply(turn: Turn, { text, reasoning }: Event<'reply'>): Turn {
  const proposal = turn.planned?.isPlan ? undefined : planIn(text)
  return {
    ...turn,
    output: 'thinking',
    tail: '',
    intent: intentOf(text) ?? intentOf(reasoning),
    proposal,
    planned: turn.planned && [reasoning, text].reduce(plannedAfterWords, turn.planned),
    effort: [reasoning, text].some(claimsSuccess) ? confirmed(turn.effort) : turn.effort,
  }
}

/** Whatever the model puts out shows that it is at work, and that a retry has got through. */
const answering = (turn: Turn): Turn => ({ ...turn, isUnderWay: true, retry: undefined })

function apply(turn: Turn, event: AgentEvent): Turn {
  switch (event.type) {
    case 'turn-ended': {
      const { outcome, error, at } = event
      return {
        ...turn,
        running: [],
        approvals: [],
        retry: undefined,
        ended: { outcome, error: error && kept(error), at },
      }
    }
    case 'prompt':
      return hearPrompt(turn, event.text, event.at)
    case 'context':
      return event.task ? hearPrompt(turn, event.task, event.at) : turn
    case 'output':
      return hearOutput(answering(turn), event)
    case 'drafting':
      return hearDraft(answering(turn), event)
    case 'reply':
      return hearReply(answering(turn), event)
    case 'tool-called':
      return startCall(answering(turn), event)
    case 'tool-finished':
      return finishCall(turn, event)
    case 'todos':
      return { ...turn, todos: event.todos, unlisted: 0 }
    case 'approval-asked':
      return { ...turn, approvals: [...turn.approvals, event.approvalId] }
    case 'approval-decided':
      return { ...turn, approvals: turn.approvals.filter((id) => id !== event.approvalId) }
    case 'retry':
      return { ...turn, output: 'thinking', retry: event, retries: turn.retries + 1 }
    default:
      return turn
  }
}

/** Undefined is a session that has had no turn. The result depends on the events alone, never on a clock. */
export function fold(turn: Turn | undefined, event: AgentEvent): Turn | undefined {
  if (event.type === 'turn-started') return begin(turn, event.at)
  if (turn && event.type === 'job-ended') {
    const { job, ...end } = event
    return endJob(turn, job, end)
  }
  if (!turn || turn.ended) return turn
  const after = apply(turn, event)
  return { ...after, heardAt: event.at, bar: barAfter(turn, after, event.at) }
}
