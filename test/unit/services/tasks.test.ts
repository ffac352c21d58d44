import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { trackTasks } from '../../../src/services/tasks/tracker.ts'
import { ended, inBackground, jobEnded, looked, prompt, said, used } from '../../support/events.ts'
import { testScope } from '../../support/scope.ts'

beforeEach(() => void vi.useFakeTimers({ now: 0 }))
afterEach(() => void vi.useRealTimers())

const BEGIN = { type: 'turn-started' }
const WAKE = { type: 'context', messageId: 'm' }
const sub = (id, ...events) => events.map((event) => ({ ...event, subagent: id }))

/** A number among the events is a pause in milliseconds. */
function alertsOf(...events) {
  const alerts: object[] = []
  const { hear } = trackTasks({
    after: testScope().scope.after,
    topOf: ({ id, subagentOf }) => subagentOf ?? id,
    onEnd: (task) => task.isSpoken || alerts.push(task),
    onChange() {},
  })
  for (const event of [...events.flat(2), 60_000]) {
    if (typeof event === 'number') vi.advanceTimersByTime(event)
    else {
      const session = { id: event.subagent ?? 'top', workspace: '/', subagentOf: event.subagent && 'top' }
      hear(session, { at: Date.now(), ...event })
    }
  }
  return alerts
}

test('requests that follow each other at once each get their alert', () => {
  const turn = (text, ms) => [BEGIN, prompt('go'), ms, said(text), ended()]
  expect(alertsOf(turn('one', 5000), turn('two', 70))).toMatchObject([
    { outcome: 'done', text: 'one', durationMs: 5000 },
    { outcome: 'done', text: 'two', durationMs: 70 },
  ])
})

test('a task that waits for subagents finishes once, with its whole duration and its last words', () => {
  const begun = [BEGIN, prompt('go'), sub('a', BEGIN), sub('b', BEGIN), said('Started'), ended()]
  const woken = (id, text) => [30_000, sub(id, ended()), 900, BEGIN, WAKE, said(text), ended()]
  expect(alertsOf(begun, woken('a', 'Half'), woken('b', 'All'))).toMatchObject([
    { text: 'All', durationMs: 61_800 },
  ])
})

test('a subagent that ends just before its parent still counts, and one that wakes no one loses no alert', () => {
  const raced = [BEGIN, prompt('go'), sub('a', BEGIN, ended()), 50, said('Started'), ended(), 1000]
  expect(alertsOf(raced, BEGIN, WAKE, said('All'), ended())).toMatchObject([{ text: 'All' }])
  expect(alertsOf(BEGIN, sub('a', BEGIN), ended(), 9000, sub('a', ended('failed')))).toMatchObject([
    { outcome: 'done' },
  ])
})

test('words that steer a woken turn do not announce the turn before it', () => {
  const woken = [BEGIN, prompt('go'), said('Started'), ended(), BEGIN, WAKE, said('Half')]
  expect(alertsOf(woken, prompt('also this'), said('All'), ended())).toMatchObject([{ text: 'All' }])
})

test('a stop is the only end of a task, whichever of its turns it falls in', () => {
  expect(alertsOf(BEGIN, prompt('go'), ended(), BEGIN, WAKE, ended('stopped'))).toMatchObject([
    { outcome: 'stopped' },
  ])
})

test('a turn that the bridge starts is not announced as done, but its failure is', () => {
  const asked = [BEGIN, { ...prompt('hi'), from: 'bridge' }]
  expect(alertsOf(asked, ended(), 5000, asked, ended('failed'))).toMatchObject([{ outcome: 'failed' }])
})

test.each(['bridge', 'screen'])('a notice from %s is not announced, unless I add to its turn', (from) => {
  expect(alertsOf(BEGIN, { ...WAKE, from }, ended())).toEqual([])
  expect(alertsOf(BEGIN, { ...WAKE, from }, prompt('go'), ended())).toMatchObject([{ outcome: 'done' }])
})

test('a task that waits for a job finishes once, whatever a look does meanwhile', () => {
  const first = [BEGIN, prompt('go'), inBackground('npm test'), said('Started'), ended(), 90_000]
  const look = [BEGIN, looked, said('Nice'), ended('failed')]
  expect(alertsOf(...first, look, jobEnded(1), BEGIN, jobEnded(1), said('Red'), ended())).toMatchObject([
    { text: 'Red', durationMs: 90_000 },
  ])
})

test('a message while a job runs is no end of the first task, and the job’s result still comes', () => {
  const first = (command) => [BEGIN, prompt('go'), inBackground(command), said('Started'), ended()]
  const aside = [BEGIN, prompt('and what is 1 + 1?'), said('Two'), ended(), 9000]
  const report = [jobEnded(1), BEGIN, jobEnded(1), said('Red'), ended()]
  expect(alertsOf(first('npm test'), 9000, aside, report)).toMatchObject([{ text: 'Two' }, { text: 'Red' }])
  expect(alertsOf(first('npm run dev'), aside)).toMatchObject([{ text: 'Started' }, { text: 'Two' }])
})

test('a task does not wait for a server, or for a job that it has read or stopped', () => {
  for (const calls of [
    inBackground('npm run dev'),
    [
      ...inBackground('npm test'),
      ...used('job_output', { job_id: 'j' }, '[status: completed, exit code: 0]'),
    ],
    [...inBackground('npm test'), ...used('job_kill', { job_id: 'j' })],
  ])
    expect(alertsOf(BEGIN, prompt('go'), calls, ended())).toMatchObject([{ outcome: 'done' }])
})

test('an automation task that follows mine at once is a task of its own', () => {
  const scheduled = { ...WAKE, task: 'Check', schedules: ['s1'] }
  expect(
    alertsOf(BEGIN, prompt('go'), said('Mine'), ended(), BEGIN, scheduled, said('Its'), ended()),
  ).toMatchObject([
    { text: 'Mine', schedules: [] },
    { text: 'Its', schedules: ['s1'] },
  ])
})
