import { causeAfter, type AgentEvent } from '../../host/index.ts'
import { barAfter, EMPTY_BAR, setBack } from './bar.ts'
import { kept } from './call-summary.ts'
import { finishCall, hearJob, startCall, stopCalls } from './calls.ts'
import type { Activity, TaskKind } from './contract.ts'
import { NO_EFFORT } from './estimate.ts'
import { NO_STEPS } from './inferred-steps.ts'
import { intentOf, SENTENCE_END, TAIL_CHARS } from './intent.ts'
import { OUTLINES } from './outlines.ts'
import { beginSteps, planIn, plannedAfterWords, type PlannedSteps } from './planned-steps.ts'
import { carriesOn, kindOf } from './request.ts'
import { isComplete } from './result.ts'
import type { Opening, Turn } from './turn.ts'

type Event<Type extends AgentEvent['type']> = AgentEvent & { type: Type }

function outlineFor(kind: TaskKind): PlannedSteps | undefined {
  const steps = OUTLINES[kind]
  return steps && beginSteps(steps, false)
}

/** Until a prompt says otherwise, a new task is about the last request. */
function begin({ before, at, number }: Opening): Turn {
  const { kind = 'general', request = '', jobs = [], checks = [] } = before ?? {}
  return {
    number,
    startedAt: at,
    heardAt: at,
    kind,
    request,
    isUnderWay: false,
    running: [],
    finished: [],
    jobs,
    files: [],
    hasRunCommand: false,
    checks: checks.filter(({ ending }) => ending === 'background'),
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
    inferred: NO_STEPS,
    effort: NO_EFFORT,
    bar: EMPTY_BAR,
  }
}

/** "Continue" takes up what is unfinished. Its files and time are its own, as are its alert and its undo. */
function continued(turn: Turn, before: Turn | undefined): Turn {
  if (!before || isComplete(before)) return turn
  const { todos, unlisted, planned, inferred, effort, bar, checks } = before
  return { ...turn, todos, unlisted, planned, inferred, effort, bar, checks }
}

function hearPrompt(turn: Turn, text: string, at: number): Turn {
  if (carriesOn(text)) {
    // With no request before it, it has to stand for one.
    const named = { ...turn, request: turn.request || kept(text) }
    return turn.opening ? continued(named, turn.opening.before) : named
  }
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
  }
}

/** Whatever the model puts out shows that it is at work, and that a retry has got through. */
const answering = (turn: Turn): Turn => ({ ...turn, opening: undefined, isUnderWay: true, retry: undefined })

function apply(turn: Turn, event: AgentEvent): Turn {
  switch (event.type) {
    case 'turn-ended': {
      const { outcome, error, at } = event
      return {
        ...stopCalls(turn, at),
        opening: undefined,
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

/** The task that a turn belongs to, once one more of its opening messages is known. */
function reopened(turn: Turn, opening: Opening, event: AgentEvent): Turn {
  const cause = causeAfter(opening.cause, event)
  if (cause === opening.cause) return turn
  const task = cause === 'report' && opening.before ? { ...opening.before, ended: undefined } : begin(opening)
  return { ...task, opening: { ...opening, cause } }
}

/** A job can end at any time, and is the last task's while a turn is still opening. */
function withJobEnd(turn: Turn, event: Event<'job-ended'>): Turn {
  const { job, at, failed, fault, exitCode } = event
  const opening = turn.opening && {
    ...turn.opening,
    before: turn.opening.before && withJobEnd(turn.opening.before, event),
  }
  return { ...hearJob(turn, job, { failed, fault, exitCode }, at), opening }
}

/** Undefined is a session that has had no task. The result depends on the events alone, never on a clock. */
export function fold(last: Turn | undefined, event: AgentEvent): Turn | undefined {
  if (event.type === 'turn-started') {
    const opening = {
      at: event.at,
      number: event.turn,
      cause: undefined,
      before: last?.opening ? last.opening.before : last,
    }
    return { ...begin(opening), opening }
  }
  const heard = last && event.type === 'job-ended' ? withJobEnd(last, event) : last
  if (!heard || heard.ended) return heard
  const turn = heard.opening ? reopened(heard, heard.opening, event) : heard
  if (turn.opening?.cause === 'look') return event.type === 'turn-ended' ? turn.opening.before : turn
  const after = apply(turn, event)
  return { ...after, heardAt: event.at, bar: barAfter(turn, after, event.at) }
}

/** The last task stays in view during a look, and until a new turn has shown what it is for. */
export function taskIn(turn: Turn | undefined): Turn | undefined {
  const { opening } = turn ?? {}
  if (opening?.cause === 'look') return opening.before
  return (opening?.cause === undefined && opening?.before) || turn
}
