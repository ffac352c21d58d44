import { expect, test } from 'vitest'
import { bestOf } from '../../../src/features/lessons/selection.ts'
import { lineFor } from '../../../src/features/lessons/wording.ts'
import { edited, failed, ran, read, used } from '../../support/events.ts'
import { openProject, WORKSPACE } from './project.ts'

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
  const missing = (name) => failed(name, `bash: ${name}: command not found`, 127)
  await play([
    ...Array.from({ length: 30 }, (_call, index) => missing(`tool-${index}`)),
    failed(`long ${'a'.repeat(100)}`, 'bash: long: command not found', 127),
  ])
  expect(bestOf(lessons(), { maxEntries: 10, maxChars: 1200 })).toHaveLength(10)
  const chosen = bestOf(lessons(), { maxEntries: 10, maxChars: 140 })
  expect(targets(chosen)).toEqual(['tool-29', 'tool-28'])
  expect(chosen.map((lesson) => lineFor(lesson, true)).join('\n').length).toBeLessThanOrEqual(130)
})

test.each([
  ['an outage', ran('make', '[timed out after 1ms]')],
  ['a failure of no known kind', failed('git push', 'rejected')],
  ['a look for a folder', [...failed('ls docs', 'No such file or directory', 2), ...ran('ls manual')]],
  [
    'a look for a file',
    [...failed('cat config.yaml', 'No such file or directory'), ...ran('cat etc/config.yaml')],
  ],
  ['a read', gone('a.txt')],
  [
    'an edit that did not match',
    [...used('edit', { file_path: 'a.ts' }, '', 'FS_EDIT_NOT_FOUND'), ...read('a.ts'), ...edited('a.ts')],
  ],
  ['a file that was not read first', used('edit', { file_path: 'a.ts' }, '', 'FS_NOT_OBSERVED')],
  [
    'a package that has since been installed',
    [...failed('node a.js', "Cannot find module 'x'"), ...ran('npm install x'), ...ran('node a.js')],
  ],
])('%s is listed, but not told to a new session however often it comes', async (_name, calls) => {
  const { play, lessons } = openProject()
  for (let times = 0; times < 3; times++) await play(calls)
  expect([lessons().length, bestOf(lessons(), { maxEntries: 10, maxChars: 1200 })]).toEqual([1, []])
})

test('a rule comes first, is kept once, and neither expires nor makes room', async () => {
  const { play, lessonStore, lessons, clock } = openProject()
  const { id } = lessonStore.addRule(WORKSPACE, 'always use pnpm')
  expect(lessonStore.addRule(WORKSPACE, 'always use pnpm').id).toBe(id)
  lessonStore.pin(id, false)
  clock.now = 400 * DAY_MS
  await play([...fixedPython(), ...manyGone(250)])
  expect(targets(lessons()).slice(0, 2)).toEqual(['always use pnpm', 'python a.py'])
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
