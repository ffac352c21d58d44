import { expect, onTestFinished, test, vi } from 'vitest'
import { announcementOf } from '../../../src/features/bridge/needs.ts'
import { bubblesOf, durationOf } from '../../../src/features/bridge/speakable.ts'
import { createVoice } from '../../../src/features/bridge/voice.ts'
import { petCallOf } from '../../../src/host/pet/calls.ts'
import { testScope } from '../../support/scope.ts'

test.each([
  [
    'Ask Dr. Li, e.g. about report.docx. It costs 3.14!',
    ['Ask Dr. Li, e.g. about report.docx.', 'It costs 3.14!'],
  ],
  ['他说：“好了。”真的吗？嗯……再看看～好', ['他说：“好了。”', '真的吗？', '嗯……', '再看看～', '好']],
  [
    '## Plan\r\n1. Run `npm test`\r\n2. See [the log](a.txt)\r\n\r\n---\r\n> *quoted* & <b>bold</b>',
    ['Plan', 'Run npm test', 'See the log', 'quoted & bold'],
  ],
  ['**注意：**先备份 a_b_c.txt', ['注意：先备份 a_b_c.txt']],
  ['3~5 or 7~9 in __init__.py, 2**8 &amp; ~~old~~ new', ['3~5 or 7~9 in __init__.py, 2**8 & new']],
  ['端口是~~（80）~~8080，<del>不要</del>重启。', ['端口是8080，重启。']],
  ['See https://example.org/a/b?c=d now.', ['See example.org now.']],
  [
    '```sh\nls\n```\n```\na\nb\n```\n| a |\n|---|\n| b |',
    ['ls', 'The code is in the session.', 'The table is in the session.'],
  ],
  ['- [x] done\n- List<String> stays', ['done', 'List<String> stays']],
  [' \n---\n', []],
])('%j is said as %j', async (reply, bubbles) => {
  expect(await bubblesOf(reply, 'en')).toEqual(bubbles)
})

test('a long sentence is cut at its commas, a long reply ends early, and no key is said', async () => {
  const sentence = `${'这一句话很长很长，'.repeat(12)}${'字'.repeat(100)}。`
  const bubbles = await bubblesOf(sentence, 'zh')
  expect([bubbles.join(''), bubbles[0].at(-1), Math.max(...bubbles.map(({ length }) => length))]).toEqual([
    sentence,
    '，',
    80,
  ])
  const many = await bubblesOf(Array.from({ length: 99 }, (_each, index) => `第${index}句。`).join(''), 'zh')
  expect([many.length, many.at(-1)]).toEqual([12, '其余的在会话里。'])
  expect((await bubblesOf(`Use sk-${'a1b2c3d4'.repeat(4)}.`, 'en')).join()).not.toContain('a1b2')
})

test('a bubble stays 8 to 45 seconds, by its length', () => {
  expect(['好', '字'.repeat(20), 'abc'.repeat(20), '字'.repeat(200)].map(durationOf)).toEqual([
    8000, 13_455, 13_455, 45_000,
  ])
})

function speaking(shownMs: number | undefined) {
  vi.useFakeTimers({ now: 0 })
  onTestFinished(() => void vi.useRealTimers())
  const said: [number, string][] = []
  const say = async (text) => (said.push([Date.now(), text[0]]), shownMs)
  return { said, voice: createVoice(testScope().scope, { say }, () => {}) }
}

test('a pet with ten-second bubbles is told again until the time is up', async () => {
  const { said, voice } = speaking(10_000)
  voice.answer(['长'.repeat(55), '短'])
  await vi.advanceTimersByTimeAsync(60_000)
  expect(said).toEqual([
    [0, '长'],
    [3000, '长'],
    [11_500, '长'],
    [20_000, '长'],
    [30_000, '短'],
  ])
})

test('an answer cuts a remark short, and of the remarks that wait only the newest is said', async () => {
  const { said, voice } = speaking(undefined)
  voice.remark(['a', 'b'])
  await vi.advanceTimersByTimeAsync(1000)
  voice.answer(['c'])
  voice.remark(['d'])
  voice.remark(['e'])
  await vi.advanceTimersByTimeAsync(1)
  expect(voice.whaleBubble()).toEqual({ text: 'c', hasMore: true })
  await vi.advanceTimersByTimeAsync(60_000)
  expect([said, voice.whaleBubble()]).toEqual([
    [
      [0, 'a'],
      [1000, 'c'],
      [9000, 'e'],
    ],
    undefined,
  ])
})

test("of the pet's model calls, only a chat is taken for the person's words", () => {
  const said = (text, ...more) => ({ content: [{ type: 'text', text }, ...more], source: { kind: 'user' } })
  const newer = (...messages) => ({ sessionId: 'dsh-pet', system: 'A pet.', messages })
  const older = { messages: [{ ...said('hi\n\n[配图] pick one'), source: { plugin: 'dsh-pet' } }] }
  for (const request of [older, newer(said('old'), said('reply'), said('hi'))])
    expect(petCallOf(request, false)).toEqual({ kind: 'chat', text: 'hi' })
  expect(petCallOf(newer(said('随便说一句日常碎碎念，一句就好')), true)).toEqual({ kind: 'murmur' })
  expect(petCallOf(newer(said('Say something')), false)).toBeUndefined()
  for (const request of [
    newer(said('Describe', { type: 'image' })),
    { ...newer(said('Sum up')), system: undefined },
    { ...older, sessionId: 'session-1' },
  ])
    expect(petCallOf(request, true)).toBeUndefined()
})

test('the pet says the number by which each option is chosen', async () => {
  const options = [{ label: 'Red' }, { label: 'Blue' }].map((each) => ({ ...each, description: '' }))
  const ask = { kind: 'question', questions: [{ id: 'a', question: 'Which?', options }] }
  expect(await bubblesOf(announcementOf({ ask }, 'en'), 'en')).toEqual([
    'The session needs you: Which?',
    '1: Red',
    '2: Blue',
  ])
})
