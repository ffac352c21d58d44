import { readFileSync } from 'node:fs'
import { join, normalize } from 'node:path'
import type { LensView } from '../src/features/lens/contract.ts'
import type { LessonsReply, LessonView } from '../src/features/lessons/contract.ts'
import type { TrailView } from '../src/features/trail/contract.ts'
import type { Dsh } from './dsh.ts'
import { writeFiles, type Files } from './files.ts'
import {
  isTandemNotice,
  type ChatRequest,
  type ModelReply,
  type Script,
  type ScriptedModel,
} from './model.ts'
import { waitFor } from './wait.ts'

type Replies = (ModelReply | Script)[]

/** What a session needs of its world. */
export interface SessionHost {
  dsh: Dsh
  model: ScriptedModel
  /** What the model answers next. */
  replies: Replies
  get: <Body = Record<string, unknown>>(path: string) => Promise<Body>
}

interface LoggedEvent {
  type: string
  time: number
  data: Record<string, Record<string, unknown> | undefined>
}

export interface TurnResult {
  outcome: string
  /** The model requests of this turn. */
  requests: ChatRequest[]
  /** Our notices and the tool results that the last request carried, earlier turns' too. */
  notices: string[]
  results: string[]
}

export interface Session {
  id: string
  workspace: string
  write: (files: Files) => void
  /** Writes, and waits until the trail has the changes. A prompt alone waits only so long, which a busy machine can outlast. */
  edit: (files: Files) => Promise<void>
  read: (name: string) => string
  events: () => Promise<LoggedEvent[]>
  command: (line: string) => Promise<{ kind: string; text: string } | undefined>
  cancel: () => Promise<unknown>
  /** Sends a prompt, to which the model gives `replies` in order and then "Done." */
  start: (text: string, ...replies: Replies) => Promise<{ ended: () => Promise<TurnResult> }>
  /** One whole turn. */
  prompt: (text: string, ...replies: Replies) => Promise<TurnResult>
  trail: () => Promise<TrailView>
  lens: () => Promise<LensView>
  lessons: () => Promise<LessonView[]>
}

export const noticesIn = (request: ChatRequest | undefined): string[] =>
  (request?.messages ?? []).filter(isTandemNotice).map(({ content }) => content)

export function attachSession(world: SessionHost, id: string, workspace: string): Session {
  async function events(): Promise<LoggedEvent[]> {
    const history = await world.dsh.call<{ events: { event: LoggedEvent }[] }>('session.history', {
      sessionId: id,
      maxMessages: 1000,
    })
    return history.events.map(({ event }) => event)
  }

  const outcomes = async (): Promise<string[]> =>
    (await events()).filter(({ type }) => type === 'turn/end').map(({ data }) => String(data.reason?.kind))

  const start: Session['start'] = async (text, ...replies) => {
    const [turnsBefore, requestsBefore] = [(await outcomes()).length, world.model.requests.length]
    world.replies.push(...replies)
    await world.dsh.call('session.prompt', {
      sessionId: id,
      mode: 'queue',
      content: [{ type: 'text', text }],
    })
    return {
      async ended() {
        const outcome = await waitFor('the turn to end', async () => (await outcomes())[turnsBefore])
        const requests = world.model.requests.slice(requestsBefore)
        const results = (requests.at(-1)?.messages ?? [])
          .filter(({ role }) => role === 'tool')
          .map(({ content }) => content)
        return { outcome, requests, notices: noticesIn(requests.at(-1)), results }
      },
    }
  }

  const trail: Session['trail'] = () => world.get(`/trail?session=${id}`)

  async function edit(files: Files): Promise<void> {
    await waitFor('the baselines', async () => (await trail()).ready)
    writeFiles(workspace, files)
    await waitFor('the changes', async () => {
      const { pending } = await trail()
      return Object.keys(files).every((name) => pending.some(({ path }) => path.endsWith(normalize(name))))
    })
  }

  return {
    id,
    edit,
    trail,
    workspace,
    events,
    start,
    write: (files) => writeFiles(workspace, files),
    read: (name) => readFileSync(join(workspace, name), 'utf8'),
    async command(line) {
      const args = { agentId: id, line, images: [] }
      return (
        await world.dsh.call<{ result: { kind: string; text: string } } | undefined>('commands/execute', {
          args,
        })
      )?.result
    },
    cancel: () => world.dsh.call('session.cancel', { sessionId: id }),
    prompt: async (text, ...replies) => (await start(text, ...replies)).ended(),
    lens: () => world.get(`/lens?session=${id}`),
    lessons: async () => (await world.get<LessonsReply>(`/lessons?session=${id}`)).lessons,
  }
}
