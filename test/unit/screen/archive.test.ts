import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { openStore } from '../../../src/core/storage/store.ts'
import { ARCHIVE_TABLE, openArchive } from '../../../src/features/screen/archive.ts'
import { BUDGET_TABLE, openDailyBudget } from '../../../src/features/screen/daily-budget.ts'
import { filesContaining, tempDir } from '../../support/files.ts'

const DAY = 86_400_000
const LIMITS = { keepDays: 7, keepLoose: 2 }

function opened() {
  const [dir, clock] = [tempDir(), { now: new Date(2026, 11, 1, 23, 59).getTime() }]
  const store = openStore(dir)
  store.migrate('screen', [ARCHIVE_TABLE + BUDGET_TABLE])
  const archive = openArchive(store, dir, () => clock.now)
  const found = (...terms: string[]) => archive.search({ terms, limit: 9 }).looks.map(({ seen }) => seen)
  return { dir, clock, archive, found, dailyBudget: openDailyBudget(store, () => clock.now) }
}

test('an expired look leaves neither its picture nor its text in any file', async () => {
  const { dir, clock, archive, found } = opened()
  await archive.add({ seen: 'old-words '.repeat(999), picture: Buffer.from('old-pixels') })
  clock.now += DAY
  await archive.add({ seen: 'newer', picture: Buffer.from('pixels') })
  clock.now += 6 * DAY
  await archive.expire(LIMITS)
  expect(filesContaining(dir, 'old-').length).toBeGreaterThan(1)
  clock.now += 1
  await archive.expire(LIMITS)
  expect([filesContaining(dir, 'old-'), found()]).toEqual([[], ['newer']])
})

test('only the newest loose captures are kept, and they push out no look', async () => {
  const { archive, found } = opened()
  const ids: string[] = []
  for (const seen of ['a look', '', '', '']) ids.push(await archive.add({ seen, picture: Buffer.from('x') }))
  await archive.expire(LIMITS)
  expect(readdirSync(archive.folder).toSorted()).toEqual(
    ids
      .toSpliced(1, 1)
      .map((id) => `${id}.jpg`)
      .toSorted(),
  )
  expect(found()).toHaveLength(3)
})

test('with the archive off, a look is in no search, and is gone once the agent has heard of it', async () => {
  const { dir, archive, found } = opened()
  await archive.add({ seen: 'passing-words', owedTo: 's' })
  for (const logged of [false, true]) {
    await archive.expire(LIMITS)
    expect([found(), archive.owed('s').length]).toEqual([[], 1])
    archive.setAside('s', 'message')
    archive.settle('message', logged)
  }
  await archive.expire(LIMITS)
  expect(filesContaining(dir, 'passing-words')).toEqual([])
})

test('a search finds short Chinese words, ignores case, and takes its terms as text', async () => {
  const { archive, found } = opened()
  for (const seen of ['终端报错 TypeError', '100% done'])
    await archive.add({ seen, picture: Buffer.from('x') })
  expect([
    found('报错', 'typeerror'),
    found('错'),
    found('%'),
    found("' OR 1=1 --"),
    found('报错', 'done'),
  ]).toEqual([['终端报错 TypeError'], ['终端报错 TypeError'], ['100% done'], [], []])
})

test('the budget starts anew at local midnight', () => {
  const { clock, dailyBudget } = opened()
  dailyBudget.add({ looks: 1, tokens: 60 })
  expect(dailyBudget.overBudget(100)).toBeUndefined()
  dailyBudget.add({ tokens: 40 })
  expect(dailyBudget.overBudget(100)?.message).toContain('is spent')
  clock.now += 60_000
  expect([dailyBudget.overBudget(100), dailyBudget.today()]).toEqual([
    undefined,
    { looks: 0, skips: 0, tokens: 0 },
  ])
})
