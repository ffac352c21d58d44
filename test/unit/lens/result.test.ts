import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import {
  begun,
  edited,
  ended,
  failed,
  inBackground,
  jobEnded,
  looked,
  prompt,
  ran,
  read,
  reported,
  said,
  started,
  todos,
  used,
} from '../../support/events.ts'
import { look, turnAfter, viewAfter } from './turns.ts'

const RECORDED = JSON.parse(
  readFileSync(new URL('../../fixtures/runner-output.json', import.meta.url), 'utf8'),
)
const [RED, GREEN] = ['ℹ pass 3\nℹ fail 1', 'ℹ pass 4\nℹ fail 0']
const statusOf = (call) => viewAfter(call).doneStatus
const tail = (output, lines) => `${output.trimEnd().split('\n').slice(-lines).join('\n')}\n`

/** How a recorded run shows by itself, and behind ever shorter tails. */
const statusesOf = ({ command, exitCode, output }) => [
  statusOf(exitCode ? failed(command, output, exitCode) : ran(command, output)),
  ...[20, 10, 5, 3, 1].map((lines) => statusOf(ran(`${command} 2>&1 | tail -${lines}`, tail(output, lines)))),
]

test.for<any>(RECORDED.filter((run) => run.case !== 'empty'))('the real output of $runner, $case', (run) => {
  const truth = run.case.startsWith('passed') ? 'done' : 'failed'
  const [plain, piped, ...cut] = statusesOf(run)
  // Some print nothing, and make only its own commands.
  const isSilent = run.output.trim() === '' || (run.command === 'make' && truth === 'done')
  expect([plain, piped]).toEqual([truth, isSilent ? 'unknown' : truth])
  expect(cut.filter((status) => status !== truth && status !== 'unknown')).toEqual([])
})

test.for<any>(RECORDED.filter((run) => run.case === 'empty'))(
  '$runner has not passed when it ran no test',
  (run) => {
    expect(statusesOf(run)).not.toContain('done')
  },
)

test.each([
  'npm test | cat',
  'npm test; echo over',
  'npm test || true',
  'npm test > out.log 2>&1\nwc -l out.log',
  'npm test &',
  '(cd web; npm test) | tee out.log',
  'if npm test; then echo passed; fi',
  'out=$(npm test); echo all tests pass',
  '! npm test',
  "bash -c 'npm test | tail'",
])("%j hides the exit code, so only the runner's summary can say passed", (command) => {
  expect(['all good', GREEN, RED].map((output) => viewAfter(ran(command, output)).checks)).toEqual([
    'unknown',
    'passed',
    'failed',
  ])
})

test.each([
  ['pytest a | tail; pytest b', 'passed'],
  ['npm test >/dev/null; node --test a.test.js', 'passed'],
  ['for each in a b; do npm test $each; done; date', 'unknown'],
])('%j needs a green summary for each of its runs', (command, withTwo) => {
  const outputs = [GREEN, `${GREEN}\n${RED}`, `${GREEN}\n${GREEN}`]
  expect(outputs.map((output) => viewAfter(ran(command, output)).checks)).toEqual([
    'unknown',
    'failed',
    withTwo,
  ])
})

test('a note does not make up for a failed edit of code', () => {
  const missed = used('edit', { file_path: 'a.js' }, '', 'FS_EDIT_NOT_FOUND')
  expect(viewAfter(missed, edited('notes.md'), ended()).result).toMatchObject({ tone: 'bad' })
})

test.each([
  'npm test',
  'cd web && npm test 2>&1',
  'set -o pipefail; npm test | tail',
  'set -e\nnpm test\necho over',
  'npm test && echo over',
  'false || npm test',
])('%j passes the exit code on', (command) =>
  expect(viewAfter(ran(command, 'all good')).checks).toBe('passed'),
)

test.each([
  ['passed', [failed('npm test', RED), edited('a.ts'), ran('npm test')]],
  ['passed', [failed('pytest tests/test_a.py', RED), edited('a.py'), ran('pytest')]],
  ['passed', [failed('pnpm test', 'Missing script: test'), ran('pnpm test:unit')]],
  ['passed', [ran('npm test'), edited('README.md')]],
  ['passed', [failed('npm test && cat missing.txt', GREEN)]],
  ['passed', [ran('npm test'), ran('git checkout -b fix')]],
  ['unknown', [ran('npm test'), ran('git stash pop')]],
  ['unknown', [ran('npm test && sed -i s/a/b/ a.js', GREEN)]],
  ['unknown', [ran('npm run test:e2e --if-present')]],
  ['failed', [failed('npm test', RED), edited('a.ts')]],
  ['failed', [failed('pytest', RED), ran('pytest tests/test_a.py')]],
  ['failed', [failed('cd web && npm test', RED), ran('cd api && npm test')]],
  ['failed', [failed('npm run build'), ran('npm test')]],
  ['failed', [failed('npm test', `${GREEN}\ncoverage is below 80%`)]],
  ['failed', [ran('pytest 2>&1 | tail', 'bash: line 1: pytest: command not found')]],
  ['unknown', [failed('pytest', RED), edited('a.py'), ran('pytest -k total')]],
  ['unknown', [ran('npm test'), edited('a.ts')]],
  ['unknown', [ran('npm test'), ran('sed -i s/a/b/ a.ts')]],
  ['unknown', [ran('npm test', '> shop@1.0.0 test\n> node check.js || true')]],
  ['unknown', [ran('go test ./... | grep ok', 'ok  \tshop/cart\t0.1s')]],
  ['unknown', [used('pwsh', { command: 'npm test 2>&1 | Select-Object -Last 5' }, 'all good')]],
  ['unknown', [inBackground('npm test | tail'), jobEnded(0)]],
  ['failed', [inBackground('npm test | tail'), used('job_output', { job_id: 'j' }, RED), jobEnded(0)]],
  ['none', [read('a.ts'), used('bash', { command: 'npm test' }, 'the user rejected it', '')]],
])('the checks are %s (%#)', (checks, calls) => {
  expect(viewAfter(...calls, ended()).checks).toBe(checks)
})

test.each([
  ['tests failed', [failed('npm test', RED), said('Everything works!')]],
  ['2 to-dos left', [todos('done', 'active', 'pending')]],
  ['a call declined', [used('bash', { command: 'rm -rf a' }, 'the user rejected it', ''), read('a.ts')]],
  ['Committing the changes: failed', [ran('git commit -m x | tail', 'nothing to commit'), ran('git log')]],
  ['build failed', [edited('a.ts'), failed('npm run build')]],
])('the result %j is not green, and not 100%%', (line, events) => {
  const { result, percent, doing } = viewAfter(...events, ended())
  expect(result).toEqual({ line, tone: 'bad', turn: 1 })
  expect(percent).toBeLessThan(100)
  expect(doing).not.toBe('Finished')
})

test('a slip that the agent has made good leaves the result green, and a hidden result does not', () => {
  const slip = used('edit', { file_path: 'a.ts' }, '', 'FS_EDIT_NOT_FOUND')
  expect(viewAfter(slip, edited('a.ts'), failed('cat b'), ended()).result).toMatchObject({
    tone: 'good',
    line: '1 file changed',
  })
  expect(viewAfter(ran('npm test | tail'), ended()).result).toMatchObject({
    tone: 'doubt',
    line: 'tests not confirmed',
  })
})

test("a command's words name no changed file", () => {
  expect(viewAfter(ran("sed -i 's/a/b/g' *.txt"), edited('a.ts'), ended())).toMatchObject({
    files: [{ path: 'a.ts' }],
    result: { line: 'Finished' },
  })
})

test('"continue" takes up the list and the checks, and another request does not', () => {
  const stopped = [
    prompt('Fix it'),
    todos('done', 'done', 'active', 'pending'),
    failed('npm test', RED),
    started('bash'),
    ended('stopped'),
    begun(),
  ]
  expect(viewAfter(...stopped, prompt('continue'))).toMatchObject({
    state: 'working',
    percent: 50,
    checks: 'failed',
  })
  expect(viewAfter(...stopped, prompt('continue'), ended()).result).toEqual({
    line: 'tests failed · 2 to-dos left',
    tone: 'bad',
    turn: 2,
  })
  expect(viewAfter(...stopped, prompt('What time is it?'))).toMatchObject({ percent: 0, checks: 'none' })
})

test('a report carries the task on, with its list, files, time and checks', () => {
  const first = [
    prompt('Fix it'),
    todos('done', 'active', 'pending'),
    edited('a.ts'),
    inBackground('npm test'),
    ended(),
  ]
  expect(viewAfter(...first)).toMatchObject({ state: 'working', percent: 33, doing: 'Running tests' })
  const late = (event) => ({ ...event, at: 900 })
  const timeNote = { type: 'context', messageId: 'm' }
  expect(
    viewAfter(...first, [begun(), timeNote, jobEnded(1), said('It is done'), ended()].map(late)),
  ).toMatchObject({
    state: 'done',
    percent: 33,
    elapsedMs: 900,
    result: { line: 'tests failed · 2 to-dos left', turn: 1 },
  })
  expect(viewAfter(...first, begun(), reported)).toMatchObject({ state: 'working', percent: 33 })
  expect(viewAfter(...first, begun(), reported, prompt('Draw a cat'))).toMatchObject({
    percent: 0,
    files: [],
  })
})

test('a task does not wait for a server, nor for ever for any other job', () => {
  expect(viewAfter(inBackground('npm run dev'), ended()).state).toBe('done')
  expect(
    look(turnAfter(inBackground('node other.js'), ended()), { now: 60_500, keepDoneMs: 1e6 }).state,
  ).toBe('done')
})

test("a subagent's red test is the task's", () => {
  const subagents = [turnAfter(failed('npm test', RED), ended())]
  expect(look(turnAfter(ended()), { subagents })).toMatchObject({ checks: 'failed', result: { tone: 'bad' } })
})

test('a look at the screen is no task, and leaves the last one as it was', () => {
  const task = [prompt('Fix it'), edited('a.ts'), ended()]
  for (const events of [[begun()], [begun(), looked, said('Nice')], [begun(), looked, ended('failed')]])
    expect(viewAfter(...task, events)).toEqual(viewAfter(...task))
  expect(viewAfter(looked, ended('failed')).state).toBe('ready')
  expect(viewAfter(...task, begun(), looked, prompt('Draw a cat'))).toMatchObject({
    state: 'working',
    kind: 'drawing',
  })
})

test('a test run behind a password is still one, and the password is not shown', () => {
  const view = viewAfter(failed('DB_PASSWORD=changeme123 npm test', RED), ended())
  expect(JSON.stringify(view.result)).toMatch(/tests? failed/)
  expect(JSON.stringify(view.result)).not.toContain('changeme123')
})
