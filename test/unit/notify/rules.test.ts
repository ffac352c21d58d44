import { expect, test } from 'vitest'
import { createRateLimit } from '../../../src/features/notify/tool.ts'
import { alertOfEnd } from '../../../src/features/notify/wording.ts'
import { reportOn } from '../../../src/features/task-report.ts'
import { isQuiet, spanOf } from '../../../src/services/alerts/quiet-hours.ts'
import { actionsFor } from '../../../src/services/alerts/tabs.ts'
import { nameOf } from '../../../src/services/session-names.ts'

test.each([
  '22:00-08:00',
  ' 22:00 – 8:00 ',
  '２２：００～０８：００',
  '22-8',
  '22.00 to 08.00',
  '22:00至8:00',
  '10pm-8am',
  '10 P.M. to 8:00 am',
  '晚上10点到早上8点',
  '2200-0800',
])('quiet hours typed as %j run over midnight', (typed) => {
  const times = ['21:59', '22:00', '00:00', '07:59', '08:00'].map((time) => new Date(`2026-01-01T${time}`))
  expect(times.map((time) => isQuiet(typed, time))).toEqual([false, true, true, true, false])
})

test.each(['13pm-8am', '22:00', '25:00-08:00', '24:30-08:00', '8:00-8:00'])('%j is no span', (typed) => {
  expect(spanOf(typed)).toBeUndefined()
})

test.each([
  ['12am-12:30pm', [0, 750]],
  ['midnight until 7', [0, 420]],
  ['9-11pm', [1260, 1380]],
  ['10-8am', [1320, 480]],
  ['11-1pm', [660, 780]],
  ['下午1点到3点', [780, 900]],
  ['晚上10点到8点', [1320, 480]],
  ['09:00-11pm', [540, 1380]],
  ['中午12点半～下午2点', [750, 840]],
  ['晚上12点到凌晨5点', [0, 300]],
])('%j is understood', (typed, span) => {
  expect(spanOf(typed)).toEqual(span)
})

test("the session's own tab shows the alert, and a tab that may play sounds it", () => {
  const tab = (name, more) => ({
    tab: name,
    permitted: true,
    showsSession: false,
    focused: false,
    canSound: false,
    ...more,
  })
  const answers = [
    tab('a', { canSound: true }),
    tab('b', { showsSession: true }),
    tab('c', { canSound: true }),
  ]
  expect(Object.fromEntries(actionsFor(answers, true))).toEqual({
    a: { flash: false, chime: true },
    b: { flash: true, chime: false, notification: { silent: true } },
  })
  expect(actionsFor([answers[1]], true).get('b')?.notification).toEqual({ silent: false })
  expect([...actionsFor(answers, false).values()]).toEqual([
    { flash: true, chime: false, notification: { silent: true } },
  ])
})

test('the tool is limited by the minute for a session, and by the hour for all', () => {
  const admits = createRateLimit()
  expect([0, 1, 2, 3, 60_000].map((now) => admits('a', now))).toEqual([true, true, true, false, true])
  expect(
    Array.from({ length: 40 }, (_each, index) => admits(`s${index}`, 61_000)).filter(Boolean),
  ).toHaveLength(26)
  expect(admits('b', 3_700_000)).toBe(true)
})

const sessionsWith = (title?, workspace?) => ({ title: async () => title, info: async () => ({ workspace }) })

test('a session is named by its title, else its folder, else a short id', async () => {
  const known = [sessionsWith('Menu', '/a/shop'), sessionsWith(' ', '/a/shop'), sessionsWith()]
  const names = await Promise.all(known.map((sessions) => nameOf(sessions, 'session-0123456789abcdef')))
  expect(names).toEqual(['Menu', 'shop', '01234567'])
})

test('a summary is short prose without code or secrets', async () => {
  const text = `## Result\n\n\`\`\`sh\nrm -rf x\n\`\`\`\n- **Password**: hunter22\n- see [the docs](http://localhost/a) ${'长'.repeat(500)}`
  const task = { event: 'done', outcome: 'done', sessionId: 's', durationMs: 125_000, text, schedules: [] }
  const report = await reportOn(task, {
    host: { sessions: sessionsWith(`sk-${'a1'.repeat(16)}`) },
    peer() {},
  })
  const { title, body } = alertOfEnd(task, report, 'zh')
  expect(title).toBe('已完成：[redacted]')
  expect(body).toMatch(/^2 分 5 秒 · Result Password: \[redacted\] see the docs 长{100,130}…$/)
})

test('a task whose result is in doubt has ended, and is not done', () => {
  const report = { title: 'Fix', result: { en: 'tests still running' }, tone: 'doubt' }
  expect(alertOfEnd({ event: 'done', sessionId: 's', durationMs: 1000 }, report, 'en').title).toBe(
    'Ended: Fix',
  )
})
