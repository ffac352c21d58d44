import { expect, test } from 'vitest'
import { seededRandom } from '../../../rig/random.ts'
import { fold } from '../../../src/features/lens/fold.ts'
import { edited, ended, failed, prompt, ran, read, said, started, todos } from '../../support/events.ts'
import { look, turnAfter, viewAfter } from './turns.ts'

test('a to-do list drives the bar, which is then no estimate', () => {
  expect(viewAfter(todos('done', 'active', 'pending'))).toMatchObject({
    percent: 33,
    estimated: false,
    next: 'item 3',
  })
  expect(viewAfter(read('a')).estimated).toBe(true)
})

test('only a normal end with nothing left is 100%', () => {
  expect(viewAfter(todos('done'), ended()).percent).toBe(100)
  expect(viewAfter(ended()).percent).toBe(100)
  expect(viewAfter(todos('done', 'active', 'pending'), ended())).toMatchObject({
    percent: 33,
    doing: 'Ended, 1 of 3 done',
  })
  for (const last of [[], ended('stopped'), ended('failed'), ended('cut-short')])
    expect(viewAfter(todos('done'), last).percent).toBeLessThan(100)
})

test("a long call creeps within its item's share, and never out of it", () => {
  const turn = turnAfter(todos('done', 'active', 'pending', 'pending'), started('bash', { command: 'make' }))
  expect([0, 30_000, 86_400_000].map((now) => look(turn, { now }).percent)).toEqual([25, 37, 49])
})

test('the bar stands still while it waits for the person', () => {
  const turn = turnAfter(read('a'), started('bash', { command: 'make' }), {
    type: 'approval-asked',
    approvalId: 'x',
  })
  expect(look(turn, { now: 600_000 }).percent).toBe(look(turn).percent)
})

test('added work moves the bar back, and it then climbs again', () => {
  const work = [prompt('Fix it'), read('a.ts'), edited('a.ts'), ran('npm test')]
  const more = [...work, prompt('Also add a logout button')]
  expect(viewAfter(...more).percent).toBeLessThan(viewAfter(...work).percent)
  expect(viewAfter(...more, read('b.ts')).percent).toBeGreaterThan(viewAfter(...more).percent)
  expect(viewAfter(todos('done', 'active'), todos('done', 'active', 'pending', 'pending')).percent).toBe(25)
})

const WORK = [
  () => read(`src/${Math.random()}.ts`),
  () => edited('server/a.ts'),
  () => edited('web/a.tsx'),
  () => ran('npm test'),
  () => failed('npm test'),
  () => [said('Great, the fix works. Next I will read the rest.')],
  () => [said('Plan:\n1. Read it\n2. Change it')],
]

function randomWork(seed, count) {
  const random = seededRandom(seed)
  return Array.from({ length: count }, () => WORK[Math.floor(random() * WORK.length)]())
    .flat()
    .map((event, index) => ({ ...event, at: index * 9000 }))
}

test.each(['Fix it', 'Draw a cat', 'Install it', 'Hello'])(
  'with no work added to "%s", the bar never moves back',
  (request) => {
    for (let seed = 1; seed <= 20; seed++) {
      let turn = turnAfter(prompt(request))
      const percents = randomWork(seed, 40).flatMap((event) => {
        turn = fold(turn, event)
        return [event.at, event.at + 8999].map((now) => look(turn, { now }).percent)
      })
      expect(percents).toEqual(percents.toSorted((left, right) => left - right))
      expect(percents.at(-1)).toBeLessThan(100)
    }
  },
)

test("a turn's state stays the same size, however long it runs", () => {
  const [short, long] = [1000, 6000].map(
    (count) => JSON.stringify(turnAfter(prompt('Fix it'), randomWork(1, count))).length,
  )
  expect(long).toBeLessThan(short * 1.2)
})

test('a finished turn gives way to the ready state after keepDoneMs', () => {
  const turn = turnAfter(ended())
  expect(look(turn, { now: 400 })).toMatchObject({ state: 'done', staleInMs: 600 })
  expect(look(turn, { now: 1000 })).toMatchObject({ state: 'ready', result: { line: 'Finished' } })
})

test.each([
  'Great, now I see the error',
  'Not all tests pass yet',
  'Perfect! The fix works.',
  '太好了，测试通过',
])('%j does not move the bar', (words) => {
  const work = [prompt('Fix it'), read('a.ts'), edited('a.ts'), failed('npm test')]
  expect(viewAfter(...work, said(words), read('b.ts')).percent).toBe(viewAfter(...work, read('b.ts')).percent)
})
