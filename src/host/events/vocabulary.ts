// What features know of dsh. Every host version is translated into these types.

import type { Dialect } from '../../core/shell/invocations.ts'
import type { Localized } from '../../core/text/language.ts'

/** What never changes of a session. */
export interface SessionFacts {
  id: string
  workspace: string | undefined
  /** Set for a subagent only. A fork is a session of its own. */
  subagentOf: string | undefined
}

export interface SessionInfo extends SessionFacts {
  /** Where its relative paths start just now: the workspace, until the agent moves. */
  folder: string | undefined
}

/** The lesser built-in tools, by what they are for. */
export type BuiltinTool =
  | 'read-job'
  | 'stop-job'
  | 'list-jobs'
  | 'open-terminal'
  | 'type-in-terminal'
  | 'read-terminal'
  | 'stop-terminal'
  | 'read-goal'
  | 'set-goal'
  | 'read-reminders'
  | 'set-reminder'
  | 'remove-reminder'
  | 'navigate-code'
  | 'search-history'
  | 'message-agent'
  | 'wait-for-agent'
  | 'stop-agent'
  | 'list-agents'
  | 'report'
  | 'read-board'
  | 'update-board'
  | 'inspect-plugins'
  | 'write-plugin'
  | 'run-plugin'
  | 'stop-plugin'
  | 'manage-plugins'
  | 'change-folder'
  | 'create-worktree'
  | 'present-files'
  | 'list-models'
  | 'read-resources'
  | 'load-dependencies'

export interface ShellAction {
  kind: 'shell'
  command: string
  dialect: Dialect
  workdir: string
  background: boolean
  /** 0 when the call sets none. */
  timeoutMs: number
  /** It asks for more than the sandbox allows. */
  escalated: boolean
}

/** What a tool call does. Paths are as the model wrote them. */
export type Action =
  | { kind: 'read'; path: string; isPartial?: true }
  /** `text` is what is put into the file. */
  | { kind: 'write' | 'edit'; paths: string[]; text: string }
  | { kind: 'find-files' | 'search-text'; pattern: string; path: string }
  | ShellAction
  | { kind: 'search-web'; query: string }
  | { kind: 'fetch'; url: string }
  | { kind: 'plan' }
  | { kind: 'ask'; question: string }
  | { kind: 'delegate'; task: string; brief: string }
  | { kind: 'program'; purpose: string; code: string }
  | { kind: 'skill'; name: string }
  /** `input` lists the arguments, one `name: value` a line. `job` is the background job that it asks about. */
  | { kind: 'builtin'; builtin: BuiltinTool; input: string; job?: string }
  | { kind: 'other'; tool: string; input: string }

/** Why a call failed, where dsh itself says so. */
export type Fault =
  | 'missing-file'
  | 'permission'
  | 'sandbox'
  | 'timeout'
  | 'rate-limit'
  | 'edit-mismatch'
  | 'unread-file'
  | 'bad-call'
  /** The person, or their policy, said no. */
  | 'refused'
  | 'interrupted'

export interface ToolResult {
  /** True also for a shell command that exits with an error, which dsh does not mark. */
  failed: boolean
  text: string
  fault?: Fault
  exitCode?: number
  /** The command has not ended: it goes on as this background job. */
  job?: string
  /** For a call that reads a job's output: how that job has ended, if it has. */
  jobEnd?: JobEnd
}

export type JobEnd = Pick<ToolResult, 'failed' | 'fault' | 'exitCode'>

export interface Todo {
  title: string
  status: 'pending' | 'active' | 'done'
}

export type Outcome = 'done' | 'stopped' | 'failed' | 'cut-short'

export type EventBody =
  | { type: 'turn-started' }
  | { type: 'turn-ended'; outcome: Outcome; error?: string }
  | { type: 'step-started' }
  /** Words a person typed. `from` names our feature, if this running dsh got the message from one. */
  | { type: 'prompt'; messageId: string; text: string; from?: string }
  /**
   * Any other message with the user's role: ours, dsh's or another plugin's. `task` is what a schedule or a new goal
   * asks for, and `schedules` has the ids of those automation tasks. `carriesOn` is set for a subagent's report and for a goal's later rounds.
   */
  | {
      type: 'context'
      messageId: string
      from?: string
      task?: string
      schedules?: string[]
      carriesOn?: true
    }
  | { type: 'output'; channel: 'text' | 'reasoning'; text: string }
  /** The model is writing a call's arguments. The first piece says what kind of call it is. */
  | { type: 'drafting'; kind?: Action['kind'] }
  | { type: 'reply'; messageId: string; text: string; reasoning: string }
  /** Two calls with the same `fingerprint` ask for the very same thing. Relative paths start at `folder`, or else the workspace. */
  | {
      type: 'tool-called'
      callId: string
      parentCallId?: string
      action: Action
      fingerprint: string
      folder?: string
    }
  | ({ type: 'tool-finished'; callId: string } & ToolResult)
  /** It can come more than once for a job, and also between turns. `isTold` is set for dsh's message to the agent. */
  | ({ type: 'job-ended'; job: string; isTold?: true } & JobEnd)
  | { type: 'todos'; todos: Todo[] }
  | { type: 'approval-asked'; approvalId: string; tool: string }
  | { type: 'approval-decided'; approvalId: string }
  | { type: 'retry'; attempt: number; delayMs: number; rateLimited: boolean }

/** Where in its session an event stands. */
export interface EventPosition {
  /** In milliseconds since the epoch. */
  at: number
  /** dsh's number of the turn, from 1, which no restart changes. Between turns it is that of the last one. */
  turn: number
  /** Its place in the session's log. What is not logged, such as streamed output, shares the place of the event before it. */
  seq: number
}

export type AgentEvent = EventBody & EventPosition

/** A command or a program that an agent runs, in the foreground or as a background job. */
export interface ShellCommand {
  text: string
  dialect: Dialect | 'program'
  /** Absolute. */
  workdir: string
}

/** One file changed by an agent's file tool, with line ends as LF. Null means no file, and a text that the tool does not tell is left out. */
export interface FileWrite {
  path: string
  before?: string | null
  after?: string | null
}

export interface Question {
  id: string
  question: string
  /** More to read before answering, such as the plan that is to be approved. */
  detail: string
  options: { label: string; description: string }[]
  multiSelect: boolean
  /** The label of the option that grants something, as a plan's review has one. */
  grantedBy?: string
}

/** What an agent asks of the person. `call` is what would run, or undefined where the log does not say that for certain. */
export type Ask =
  | { kind: 'approval'; tool: string; reason: Localized; call: string | undefined }
  | { kind: 'question'; questions: Question[] }

export interface QuestionAnswer {
  id: string
  selected: string[]
  custom?: string | undefined
}

export type Answer = { allow: boolean } | { answers: QuestionAnswer[] }
