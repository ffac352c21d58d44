import { expect, test } from 'vitest'
import { createViewRedactor } from '../../../src/features/lens/redaction.ts'
import { BUILTIN_TOOLS } from '../../../src/host/versions/builtin-tools.ts'
import { edited, ended, failed, prompt, ran, read, said, started, used } from '../../support/events.ts'
import { look, turnAfter, viewAfter } from './turns.ts'

test.each([
  ['edit', { file_path: 'C:\\app\\login.tsx' }, 'Editing login.tsx', '修改 login.tsx', 'writing'],
  ['read', { file_path: 'src/报告.md' }, 'Reading 报告.md', '读取 报告.md', 'reading'],
  ['grep', { pattern: 'submit$&' }, 'Searching for “submit$&”', '搜索“submit$&”', 'reading'],
  ['web_fetch', { url: 'https://example.com/a?b' }, 'Fetching example.com', '访问 example.com', 'reading'],
  ['pwsh', { command: 'cd app; npm test | Select-Object -Last 5' }, 'Running tests', '运行测试', 'running'],
  ['pwsh', { command: 'Get-Content -Path "a b.txt"' }, 'Reading a b.txt', '读取 a b.txt', 'reading'],
  ['subagent', { description: 'Audit' }, 'Briefing a subagent: Audit', '交给子智能体：Audit', 'running'],
  ['mcp__notes__findPage', {}, 'Using notes: find Page', '使用工具 notes: find Page', 'reading'],
])('%s %j reads as plain words', (name, args, en, zh, activity) => {
  const turn = turnAfter(started(name, args))
  expect(look(turn)).toMatchObject({ doing: en, activity })
  expect(look(turn, { language: 'zh' }).doing).toBe(zh)
})

test.each([
  ['cd app && CI=1 timeout 60 pnpm --filter web test 2>&1 | tail', 'Running tests'],
  ['python -m pytest tests/a.py', 'Running tests'],
  ['echo "npm test && rm -rf x"', 'Running a command'],
  ['git commit -m "run npm test"', 'Committing the changes'],
  ["cat > notes.md <<'END'\nnpm test\nEND", 'Writing notes.md'],
  ['grep -rn "pytest" . | head', 'Searching for “pytest”'],
  ['bash -lc "cargo build"', 'Building the project'],
  ['git add -A', 'Running git add'],
  ['rm -rf web/dist', 'Deleting dist'],
  ['rm a b', 'Deleting a, b'],
  ["sed -i 's/a/b/g' src/a.ts b.ts", 'Editing a.ts, b.ts'],
  ["sed -E -i.bak -e 's/a/b/g' *.txt", 'Editing *.txt'],
  ["grep -rl a . | xargs sed -i 's/a/b/g'", 'Editing files'],
  ["find . -name '*.ts' -exec sed -i 's/a/b/g' {} +", 'Editing files'],
  ["perl -pi -e 's/a/b/g' a.txt", 'Editing a.txt'],
  ["find . -name '*.tmp' -delete", 'Deleting files'],
  ['uv pip install pandas', 'Installing pandas'],
  ['ffmpeg -i a.mov a.mp4', 'Running ffmpeg'],
  ['npm test "unclosed', 'Running tests'],
])('the command %j is parsed, not searched for words', (command, doing) => {
  expect(viewAfter(started('bash', { command }))).toMatchObject({ doing, previews: { doing: command } })
})

test('no lesser built-in tool is shown by its own name', () => {
  for (const name of BUILTIN_TOOLS.keys()) expect(viewAfter(started(name)).doing).not.toMatch(/^Using|_/)
})

test('a call made by a program is the one shown, and is marked as nested', () => {
  const program = started('run_code', { description: 'Survey' })
  const view = viewAfter(program, started('read', { file_path: 'a.ts' }, { parentCallId: program.callId }))
  expect(view.doing).toBe('Reading a.ts')
  expect(view.recent.map(({ nested }) => nested)).toEqual([true, false])
})

test('secrets are hidden wherever they stand, also across the point where a text is cut', async () => {
  const key = `sk-${'a1'.repeat(16)}`
  const view = viewAfter(
    prompt(`use ${key}`),
    used('grep', { pattern: `${'x'.repeat(275)} ${key}` }),
    ran(`${'x'.repeat(1985)} ${key}`),
    used('write', { file_path: '.env', content: 'A=plainvalue' }),
    started('bash', { command: 'mysql -u root -phunter22 shop' }),
    { ...ended('failed'), error: `bad key ${key}` },
  )
  expect(JSON.stringify(await createViewRedactor()(view))).not.toMatch(/sk-|plainvalue|hunter22/)
})

test('the thinking line gives the intent in our words, never the reasoning', () => {
  const text = 'The zebra handler is odd. I should run the tests next.'
  const view = viewAfter({ type: 'output', channel: 'reasoning', text })
  expect(view.thinking).toBe('Working out how to check the result')
  expect(JSON.stringify([view, viewAfter(said('', text))])).not.toContain('zebra')
})

test('an approval waits for the person until it is decided, and that is no silence', () => {
  const asked = { type: 'approval-asked', approvalId: 'x' }
  expect(look(turnAfter(asked), { now: 1e9 })).toMatchObject({ state: 'waiting', warnings: [] })
  expect(viewAfter(asked, { type: 'approval-decided', approvalId: 'x' }).state).toBe('working')
})

test('silence is warned of, unless a subagent is at work', () => {
  const turn = turnAfter(prompt('go'))
  expect(look(turn, { now: 20_000 })).toMatchObject({ warnings: [], staleInMs: 100_000, elapsedMs: 20_000 })
  expect(look(turn, { now: 120_000 }).warnings).toEqual([expect.stringContaining('Nothing from the model')])
  const helper = turnAfter(prompt('Audit'), { ...started('read', { file_path: 'a.ts' }), at: 100_000 })
  expect(look(turn, { now: 120_000, subagents: [helper] })).toMatchObject({
    warnings: [],
    subagents: [{ task: 'Audit', doing: 'Reading a.ts' }],
  })
})

test('a rate limit shows until the model answers', () => {
  const retry = { type: 'retry', attempt: 2, delayMs: 4000, rateLimited: true }
  expect(viewAfter(retry).warnings).toEqual(['The model is rate-limited. Retry 2, after 4s.'])
  expect(viewAfter(retry, said('Hello'))).toMatchObject({
    warnings: [],
    summary: expect.stringContaining('1 model request retried'),
  })
})

test('a failing call is a repeat only when nothing changed in between', () => {
  expect(viewAfter(failed('npm test'), read('a.ts'), failed('npm test')).warnings).toEqual([
    'The same call has failed 2 times: Running tests',
  ])
  expect(viewAfter(failed('npm test'), edited('a.ts'), failed('npm test')).warnings).toEqual([])
  expect(viewAfter(failed('npm test'), failed('npm test'), ran('npm test')).warnings).toEqual([])
  expect(viewAfter(failed('grep x a'), failed('grep x a'))).toMatchObject({
    warnings: [],
    doneStatus: 'done',
  })
})

test('a call that was stopped or declined has not failed', () => {
  const test = { command: 'npm test' }
  expect(viewAfter(used('bash', test, 'aborted', 'TOOL_ABORTED'))).toMatchObject({
    done: 'Running tests: stopped',
    doneStatus: 'skipped',
    summary: expect.not.stringContaining('failed'),
  })
  expect(viewAfter(used('bash', test, 'the user rejected it', '')).done).toBe('Running tests: declined')
})

test('red tests are seen behind a pipe, which hides their exit code', () => {
  const summaryOf = (output) => viewAfter(ran('npm test 2>&1 | tail', output)).summary
  expect(summaryOf('ℹ pass 3\nℹ fail 1')).toContain('The last test run failed')
  expect(summaryOf('ℹ pass 4\nℹ fail 0\n0 failed')).toContain('The last test run passed')
})

test('a task is not done while a subagent works for it', () => {
  expect(look(turnAfter(ended()), { subagents: [turnAfter(prompt('Audit'))] })).toMatchObject({
    state: 'working',
    percent: 0,
    doing: 'Waiting for subagents',
  })
})

test('a subagent that was stopped has not failed, and a to-do call is a call', () => {
  expect(
    viewAfter(used('subagent', { description: 'Audit' }, 'Error: subagent run was cancelled', '')),
  ).toMatchObject({
    done: 'Briefing a subagent: Audit: stopped',
    doneStatus: 'skipped',
  })
  expect(viewAfter(used('todo_write'), ended()).done).toBe('Updated the to-do list')
})
