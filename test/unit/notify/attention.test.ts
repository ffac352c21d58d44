import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { notifySettings } from '../../../src/features/notify/settings.ts'
import { watchAttention } from '../../../src/services/alerts/attention.ts'
import { createDispatcher } from '../../../src/services/alerts/dispatcher.ts'
import { createPresence } from '../../../src/services/presence/index.ts'
import { tempDir } from '../../support/files.ts'
import { testScope } from '../../support/scope.ts'

const MINUTE = 60_000
const NOON = new Date('2026-01-01T12:00').getTime()

beforeEach(() => void vi.useFakeTimers({ now: NOON }))
afterEach(() => void vi.useRealTimers())

/** A person at a tab that shows the session. `given` lists the alerts that went out, with their minutes. */
function desk(values = {}) {
  const [{ scope }, dataDir] = [testScope(), tempDir()]
  const state = { focused: true, locked: false, inputAt: NOON }
  const presence = createPresence(() => ({
    tried: async () => {},
    presence: async () => ({ locked: state.locked, idleMs: Date.now() - state.inputAt }),
  }))
  const tabs = {
    poll: async () => [{ tab: 't', showsSession: true, focused: state.focused }],
    assign: () => ({ shown: Promise.resolve(true) }),
  }
  const settings = () => notifySettings.parse(values)
  const attention = watchAttention({ scope, settings, presence, tabs })
  const { send } = createDispatcher({
    scope,
    degrade() {},
    announce() {},
    language: () => 'en',
    dataDir,
    settings,
    attention,
    tabs,
  })
  const answered = new AbortController()
  presence.reportFromPage('input')
  return {
    state,
    answered,
    touch: () => ((state.inputAt = Date.now()), presence.reportFromPage('input')),
    touchFromAnotherComputer: () => presence.reportFromPage('input'),
    raise: (event) =>
      send(
        { event, title: event, body: '', sessionId: 's' },
        event === 'needs-you' ? { over: answered.signal } : {},
      ),
    given: async (minutes) => {
      await vi.advanceTimersByTimeAsync(minutes * MINUTE)
      return readFileSync(join(dataDir, 'logs/notify.jsonl'), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line))
        .flatMap(({ via, title, at }) =>
          via ? `${title} ${Math.round((Date.parse(at) - NOON) / MINUTE)}` : [],
        )
    },
  }
}

test('what was withheld is given once I have left, and one reminder follows after ten minutes', async () => {
  const { raise, given } = desk()
  expect([await raise('needs-you'), await raise('done'), await raise('message')]).toEqual(
    Array(3).fill('watching'),
  )
  expect(await given(60)).toEqual(['needs-you 3', 'done 3', 'message 3', 'Reminder · needs-you 13'])
})

test('a result that I was there for is not pushed, but a request that I leave open is', async () => {
  const { raise, given, touch, state, answered } = desk()
  await Promise.all([raise('done'), raise('needs-you')])
  touch()
  expect(await given(1)).toEqual([])
  state.focused = false
  expect(await given(5)).toEqual(['needs-you 1'])
  answered.abort()
  expect(await given(60)).toEqual(['needs-you 1'])
})

test('a lock ends watching at once, unless a page on another computer is used', async () => {
  const { raise, given, state, touchFromAnotherComputer } = desk({ awayAfterMin: 0 })
  await raise('done')
  expect(await given(30)).toEqual([])
  state.locked = true
  expect(await given(1)).toEqual(['done 30'])
  touchFromAnotherComputer()
  expect(await raise('done')).toBe('watching')
})

test('a request that outlasts the quiet hours is given then', async () => {
  const { raise, given } = desk({ quietHours: '11:00-12:30', remindAfterMin: 0 })
  expect([await raise('needs-you'), await raise('done')]).toEqual(['quiet-hours', 'quiet-hours'])
  expect(await given(60)).toEqual(['needs-you 30'])
})

test.each([
  [true, ['done 0']],
  [false, []],
])('a held result whose tab loses the focus, with the screen locked %s, gives %j', async (locked, alerts) => {
  const { raise, given, state } = desk()
  await raise('done')
  Object.assign(state, { focused: false, locked })
  expect(await given(10)).toEqual(alerts)
})
