import { actionOf, fingerprintOf } from '../../src/host/versions/actions.ts'
import { jobEndOf, resultOf } from '../../src/host/versions/results.ts'

let calls = 0

/** A call that has begun, in our event vocabulary. */
export const started = (name, args = {}, more = {}) => ({
  type: 'tool-called',
  callId: `call-${++calls}`,
  action: actionOf(name, args),
  fingerprint: fingerprintOf(name, args),
  ...more,
})

/** A call and its result. With a `code`, even an empty one, dsh marks the result as an error. */
export function used(name, args = {}, text = '', code?: string) {
  const call = started(name, args)
  return [
    call,
    { type: 'tool-finished', callId: call.callId, ...resultOf(text, code !== undefined, code ?? '') },
  ]
}

export const ran = (command, text = '', more = {}) => used('bash', { command, ...more }, text)
export const failed = (command, text = '', exitCode = 1, more = {}) =>
  ran(command, `${text}\n[exit code: ${exitCode}]`, more)
export const read = (file_path) => used('read', { file_path })
export const edited = (file_path) => used('edit', { file_path, new_string: 'x' })
export const prompt = (text) => ({ type: 'prompt', messageId: 'm', text })
export const said = (text, reasoning = '') => ({ type: 'reply', messageId: 'm', text, reasoning })
export const begun = (turn = 2) => ({ type: 'turn-started', turn })
export const reported = { type: 'context', messageId: 'm', carriesOn: true }
export const looked = { type: 'context', messageId: 'm', from: 'screen' }
export const inBackground = (command, job = 'j') =>
  ran(command, `started background job ${job}`, { run_in_background: true })
export const jobEnded = (exitCode, job = 'j') => ({
  type: 'job-ended',
  job,
  isTold: true,
  ...jobEndOf('completed', `exit code: ${exitCode}`),
})
export const ended = (outcome = 'done') => ({ type: 'turn-ended', outcome })
export const todos = (...statuses) => ({
  type: 'todos',
  todos: statuses.map((status, index) => ({ title: `item ${index + 1}`, status })),
})
