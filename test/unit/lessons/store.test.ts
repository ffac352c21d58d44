import { expect, test } from 'vitest'
import { bestOf } from '../../../src/features/lessons/selection.ts'
import { lineFor } from '../../../src/features/lessons/wording.ts'
import { failed, ran, used } from '../../support/events.ts'
import { openProject } from './project.ts'

const DAY_MS = 86_400_000
const gone = (file_path) => used('read', { file_path }, '', 'FS_NOT_FOUND')
const manyGone = (count) => Array.from({ length: count }, (_call, index) => gone(`file-${index}.txt`))
const targets = (lessons) => lessons.map((lesson) => lesson.failed.target)
const fixedPython = () => [failed('python a.py', 'python: command not found', 127), ran('python3 a.py')]

test('the best are the pinned, then the fixed, then the frequent, then the new', async () => {
  const { play, lessonStore, lessons } = openProject()
  await play([gone('pinned'), ...fixedPython(), gone('twice'), gone('twice'), gone('old'), gone('new')])
  lessonStore.pin(1, true)
  expect(targets(lessons())).toEqual(['pinned', 'python a.py', 'twice', 'new', 'old'])
})

test('a lesson expires unless it is pinned or seen again, and an old one survives being unpinned', async () => {
  const { play, lessonStore, lessons, clock, database } = openProject()
  await play([gone('pinned'), gone('again'), gone('stale')])
  lessonStore.pin(1, true)
  clock.now = 29 * DAY_MS
  await play([gone('again')])
  clock.now = 31 * DAY_MS
  expect(targets(lessons())).toEqual(['pinned', 'again'])
  lessonStore.pin(1, false)
  lessonStore.prune()
  expect(database.all('SELECT id FROM lessons ORDER BY id')).toEqual([{ id: 1 }, { id: 2 }])
})

test('a full project drops its worst lessons', async () => {
  const { play, lessons } = openProject()
  await play([...fixedPython(), ...manyGone(250)])
  expect(lessons()).toHaveLength(200)
  expect(targets(lessons()).slice(0, 2)).toEqual(['python a.py', 'file-249.txt'])
})

test('the budget holds in entries and in characters, with no lesson cut', async () => {
  const { play, lessons } = openProject()
  await play([...manyGone(30), gone(`${'long/'.repeat(30)}a.txt`)])
  expect(bestOf(lessons(), { maxEntries: 10, maxChars: 1200 })).toHaveLength(10)
  const chosen = bestOf(lessons(), { maxEntries: 10, maxChars: 130 })
  expect(targets(chosen)).toEqual(['file-29.txt', 'file-28.txt'])
  expect(chosen.map((lesson) => lineFor(lesson, true)).join('\n').length).toBeLessThanOrEqual(130)
})

test('one outage or one unnamed failure is listed, but not told until it repeats', async () => {
  const { play, lessons } = openProject()
  const calls = () => [ran('make', '[timed out after 1ms]'), failed('git push', 'rejected')]
  await play(calls())
  expect([lessons().length, bestOf(lessons(), { maxEntries: 10, maxChars: 1200 }).length]).toEqual([2, 0])
  await play(calls())
  expect(bestOf(lessons(), { maxEntries: 10, maxChars: 1200 })).toHaveLength(2)
})

test('a showing counts once it is logged, is due again if it was not, and goes with its lesson', async () => {
  const { play, lessonStore, deliveries, lessons, database } = openProject()
  const [failure] = fixedPython()
  await play(fixedPython())
  expect(deliveries.due('session')).toEqual([])
  await play([failure], 'later')
  deliveries.take('later', [1], 'hint', 'lost')
  deliveries.settle('lost', false)
  expect(deliveries.due('later')).toEqual([1])
  deliveries.take('later', [1], 'hint', 'logged')
  deliveries.settle('logged', true)
  await play([failure, failure], 'later')
  expect(deliveries.due('later')).toEqual([])
  expect(lessons()).toMatchObject([{ count: 4, shown: 1, cameBack: 1 }])
  lessonStore.remove(1)
  expect(database.all('SELECT * FROM lesson_showings')).toEqual([])
})
