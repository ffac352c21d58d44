import { record, records, string } from './coerce.ts'

/** Whether an agent's request lacks `text` in its system prompt, which is a field on rc.8 and a message later. */
export function isLeftOutOf(request: unknown, text: string): boolean {
  const { tools, system, messages } = record(request)
  // A request without tools is for a title or a side call.
  if (records(tools).length === 0) return false
  const blocks = records(messages).flatMap(({ role, content }) => (role === 'system' ? records(content) : []))
  return ![system, ...blocks.map((block) => block.text)].some((prompt) => string(prompt).includes(text))
}
