import { expect, test } from 'vitest'
import { offerOf } from '../../../src/features/inbox/phone/offer.ts'
import { checkedAnswer } from '../../../src/services/requests/checking.ts'
import { shownOf } from '../../../src/services/requests/showing.ts'
import { answersIn, questionsAsText } from '../../../src/services/requests/typed-answers.ts'

const question = (labels: string[], more = {}) => ({
  id: 'q',
  question: 'Which?',
  detail: '',
  options: labels.map((label) => ({ label, description: '' })),
  multiSelect: false,
  ...more,
})
const COLOURS = question(['Red', '绿色', 'Blue'])
const approval = (call) => ({ kind: 'approval', tool: 'bash', reason: { en: 'Needed', zh: '需要' }, call })

test.each([
  ['2', { selected: ['绿色'] }],
  [' ３。', { selected: ['Blue'] }],
  ['red', { selected: ['Red'] }],
  ['3000', { selected: [], custom: '3000' }],
  ['16', { selected: [], custom: '16' }],
  ['2.5', { selected: [], custom: '2.5' }],
  ['2.', { selected: ['绿色'] }],
  ['2; but darker', { selected: [], custom: '2; but darker' }],
])('the reply %j is understood', (typed, answer) => {
  expect(answersIn([COLOURS], typed)).toEqual([{ id: 'q', ...answer }])
})

test.each(['', '4', '0', '1,2'])('the reply %j is refused', (typed) => {
  expect(() => answersIn([COLOURS], typed)).toThrow(/Choose one of 1–3|needs 1 to/)
})

test('options that are numbers get letters, so that "2" has one meaning', () => {
  const workers = question(['4', '2', '1'])
  expect(questionsAsText([workers], 'en')).toBe('Which?\na. 4\nb. 2\nc. 1')
  expect(['1', 'A', '8'].map((typed) => answersIn([workers], typed)[0])).toMatchObject([
    { selected: ['1'] },
    { selected: ['4'] },
    { custom: '8' },
  ])
})

test('several questions take their answers in order, and all of them', () => {
  for (const typed of ['1 3', '1;3;', '1\n3', 'red；blue'])
    expect(answersIn([COLOURS, COLOURS], typed).map(({ selected }) => selected)).toEqual([['Red'], ['Blue']])
  expect(() => answersIn([COLOURS, COLOURS], '1')).toThrow('There are 2 questions')
})

test('the agent gets no answer that I did not give', () => {
  const [free, versions] = [question([]), question(['1.1', '1.2', '2.0'], { multiSelect: true })]
  for (const typed of ['3.12', 'D 2']) expect(() => answersIn([free, COLOURS], typed)).toThrow('Put a ";"')
  expect(answersIn([free, free], 'D; 3.12')).toMatchObject([{ custom: 'D' }, { custom: '3.12' }])
  expect(answersIn([versions], '1.3')).toMatchObject([{ selected: [], custom: '1.3' }])
  expect(answersIn([question(['3个', '2个', '1个'])], '1')).toMatchObject([{ selected: [], custom: '1' }])
  expect(answersIn([question(['Main', 'main'])], 'main')).toMatchObject([{ selected: ['main'] }])
})

test("the phone's topic is masked on any server, as is its reply topic", async () => {
  const topic = `dsh-${'c9a9f552'.repeat(4)}`
  const { command } = await shownOf(approval(`curl http://nas:8080/${topic}/json; echo ${topic}-reply`))
  expect(command).not.toContain('c9a9f552')
})

test('options that are masked alike stay apart, and the agent gets its own label back', async () => {
  const labels = ['a1', 'b2'].map((part) => `sk-${part.repeat(16)}`)
  const ask = { kind: 'question', questions: [question(labels)] }
  const shown = await shownOf(ask)
  const answers = answersIn(shown.questions, '2')
  expect(JSON.stringify([shown, answers])).not.toContain('sk-')
  expect(checkedAnswer(ask, shown, { answers })).toEqual({ answers: [{ id: 'q', selected: [labels[1]] }] })
})

test.each([
  ['echo "完成 👩‍💻"\r\n\tls', ['Allow once', 'Deny']],
  ['echo a\rrm -r b', ['Deny']],
  ['echo \u200b', ['Deny']],
  ['echo ⚠️ 1️⃣', ['Allow once', 'Deny']],
  ['echo a\u3164', ['Deny']],
  ['echo a\ufe0f', ['Deny']],
  ['echo a\u034f', ['Deny']],
  [`echo a${' '.repeat(700)}; rm -r b`, ['Deny']],
  [undefined, ['Deny']],
])('the command %j is offered with %j', async (call, labels) => {
  const { buttons } = offerOf(await shownOf(approval(call)), { code: 'ABCDEF' }, 'en')
  expect(buttons.map(({ label }) => label)).toEqual(labels)
})

test('what is too long for a push sends me to dsh, and a cut plan can only be turned down', async () => {
  const offer = async (more) =>
    offerOf(
      await shownOf({
        kind: 'question',
        questions: [question(['Yes', 'No'], { detail: '长'.repeat(2000), ...more })],
      }),
      { code: 'ABCDEF' },
      'en',
    )
  expect(await offer({})).toMatchObject({
    buttons: [],
    takesReply: false,
    text: expect.stringContaining('Answer it in dsh'),
  })
  const plan = await offer({ grantedBy: 'Yes' })
  expect(plan).toMatchObject({ buttons: [{ label: 'No' }], takesReply: false })
  expect(Buffer.byteLength(plan.text)).toBeLessThan(4096)
  expect((await offer({ grantedBy: 'Yes', detail: 'step\n'.repeat(12) })).buttons).toHaveLength(1)
  expect((await offer({ grantedBy: 'Yes', detail: 'One step' })).buttons).toHaveLength(2)
})

test.each([
  ['DB_PASSWORD=changeme123 npm run migrate', 'DB_PASSWORD=[redacted] npm run migrate'],
  ['cat > .env <<E\nDB_PASSWORD=my long phrase\nE', 'cat > .env <<E\nDB_PASSWORD=[redacted]\nE'],
  ['password: my long phrase', 'password: [redacted]'],
])('only the password is hidden of %j', async (call, command) => {
  expect(await shownOf(approval(call))).toMatchObject({ command, isWhole: false })
})
