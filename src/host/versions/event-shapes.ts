// The fields without which an event would be misread. A later dsh may move any of them.

import type { Localized } from '../../core/text/language.ts'
import { record, records } from './coerce.ts'
import type { DshEvent } from './dsh.ts'

type Data = Record<string, unknown>

const isText = (value: unknown): boolean => typeof value === 'string'

const isContent = (content: unknown): boolean =>
  Array.isArray(content) &&
  records(content).every(({ type, text }) => isText(type) && (type !== 'text' || isText(text)))

/** Before 0.1.7 the result is wrapped in a block; since then it is the message itself. */
export function toolResultIn(data: Data): Data {
  const message = record(data.message)
  const [first] = records(message.content)
  return first?.type === 'tool-result' ? first : message
}

const isNestedCall = ({ subCallId, name }: Data): boolean => isText(subCallId) && isText(name)
const isNestedResult = ({ subCallId, content }: Data): boolean => isText(subCallId) && isContent(content)

const SHAPES = new Map<string, (data: Data) => boolean>([
  ['turn/end', ({ reason }) => isText(record(reason).kind)],
  [
    'user/message',
    ({ id, source, content }) => isText(id) && isText(record(source).kind) && isContent(content),
  ],
  ['assistant/message', ({ message }) => isText(record(message).id) && isContent(record(message).content)],
  ['tool/call', ({ callId, name, arguments: args }) => isText(callId) && isText(name) && args !== undefined],
  ['tool/result', (data) => isText(toolResultIn(data).toolCallId) && isContent(toolResultIn(data).content)],
  ['tool/code-dispatch-start', isNestedCall],
  ['tool/ptc-dispatch-start', isNestedCall],
  ['tool/code-dispatch', isNestedResult],
  ['tool/ptc-dispatch', isNestedResult],
  [
    'todo/write',
    ({ todos }) =>
      Array.isArray(todos) &&
      records(todos).every(({ content, status }) => isText(content) && isText(status)),
  ],
  ['approval/asked', ({ id, toolName }) => isText(id) && isText(toolName)],
  ['approval/decided', ({ id }) => isText(id)],
  ['job/settled', ({ jobId, status }) => isText(jobId) && isText(status)],
  ['working-directory/change', ({ cwd }) => isText(cwd)],
])

/** True also for an event that we have no use for. */
export const isReadable = ({ type, data }: DshEvent): boolean => SHAPES.get(type)?.(record(data)) ?? true

export function unreadableProblem(counts: Map<string, number>): Localized | undefined {
  const list = [...counts].map(([type, count]) => `${count} × ${type}`).join(', ')
  if (!list) return undefined
  return {
    en: `Tandem could not read some of dsh's events (${list}), so the panel, alerts and lessons may miss things. Upgrade Tandem.`,
    zh: `Tandem 无法解析 dsh 的部分事件（${list}），面板、提醒和经验可能有遗漏。请升级 Tandem。`,
  }
}
