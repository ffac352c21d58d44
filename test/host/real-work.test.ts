// What agents do besides reading and writing: jobs, other folders, programs, subagents, schedules and branches.

import { expect, test } from 'vitest'
import { attachSession } from '../../rig/session.ts'
import { signedFetch } from '../../rig/sign-in.ts'
import { actionOf } from '../../src/host/versions/actions.ts'
import { needNewHost } from '../support/hosts.ts'
import { png } from '../support/pictures.ts'
import { addProvider } from '../support/providers.ts'
import { boundSession, call, delegate, gate, reportTakenUp, sharedWorld, shell } from '../support/world.ts'

const world = sharedWorld()

/** Its tests end, with this exit code, once the file `go` exists. */
const project = (code: number, output = '') => ({
  'package.json': JSON.stringify({ scripts: { test: 'node wait.mjs' } }),
  'wait.mjs': `import fs from 'node:fs'
    setInterval(() => fs.existsSync('go') && (console.log(${JSON.stringify(output)}), process.exit(${code})), 50)`,
})

const jobIn = ({ messages }) =>
  /background job ([\w-]+)/.exec(JSON.stringify(messages.filter(({ role }) => role === 'tool')))![1]
const readJob = (request) => call('job_output', { job_id: jobIn(request), wait: true })
const summaryOf = (session) => async () => (await session.lens()).summary

test('a test run that outlasts its time is still running, and then has its own result', async (context) => {
  needNewHost(context, 'rc.8 ends a command that outlasts its time.')
  const session = await world().session(project(1, "Error: Cannot find module 'left-pad'"))
  const held = gate()
  const turn = await session.start('test it', shell('npm test', { timeoutMs: 300 }), async (request) => {
    await held.script(request)
    return readJob(request)
  })
  await held.reached
  expect(await session.lens()).toMatchObject({
    done: 'Running tests: still running',
    summary: expect.stringContaining('The last test run is still running'),
  })
  expect(await session.lessons()).toEqual([])
  held.open()
  session.write({ go: '' })
  await turn.ended()
  expect((await session.lens()).summary).toContain('The last test run failed')
  await expect.poll(session.lessons).toMatchObject([{ cause: 'missing-dependency' }])
})

test('a command that only outlasts its time is not learned as the fix of one that failed', async (context) => {
  needNewHost(context, 'rc.8 ends a command that outlasts its time.')
  const session = await world().session(project(1))
  await session.prompt('test it', shell('yarnn test'), shell('npm test', { timeoutMs: 300 }), (request) =>
    call('job_kill', { job_id: jobIn(request) }),
  )
  const [lesson, ...others] = await session.lessons()
  expect([lesson.cause, lesson.fix ?? undefined, others]).toEqual(['missing-command', undefined, []])
  expect((await session.lens()).summary).not.toMatch(/passed|failed/)
})

test.for([
  [1, 'failed'],
  [0, 'passed'],
] as const)(
  'a background test that exits with %i after its turn has ended has %s',
  async ([code, verdict]) => {
    const session = await world().session(project(code))
    await session.prompt('test it', shell('npm test', { run_in_background: true }))
    expect((await session.lens()).summary).toContain('still running')
    await session.prompt('and?')
    expect((await session.lens()).summary).toContain('still running')
    session.write({ go: '' })
    await expect
      .poll(async () => (await session.events()).filter(({ type }) => type === 'turn/end'))
      .toHaveLength(3)
    expect(await summaryOf(session)()).toContain(`The last test run ${verdict}`)
  },
)

test('a red test under the minimal preset has failed', async () => {
  const session = await world().session({ ...project(1), go: '' }, { preset: 'minimal' })
  await session.prompt('test it', call('bash', { command: 'npm test' }))
  expect((await session.lens()).summary).toContain('The last test run failed')
})

test('paths follow the folder that the agent, or its subagent, has moved to', async (context) => {
  needNewHost(context, 'On rc.8 a session stays in its workspace.')
  await addProvider(world(), 'eye')
  const files = {
    'sub/old.txt': 'a\n',
    'lib/old.txt': 'a\n',
    'sub/a.png': await png(),
    'top.png': await png(),
    'top.txt': '1\n',
  }
  const session = await boundSession(world(), files)
  const sed = shell('sed -i s/a/b/ old.txt')
  const { results } = await session.prompt(
    'move',
    call('working_directory', { cd: 'sub' }),
    sed,
    call('read', { file_path: 'old.txt' }),
    call('vision_describe', { path: 'a.png' }),
    call('working_directory', { cd: world().home }),
    call('vision_describe', { path: 'anything.png' }),
    call('working_directory', { cd: `${session.workspace}/sub` }),
  )
  expect(results[3]).toContain('Account 1')
  expect(results[5]).toContain('is outside')
  await expect
    .poll(async () => (await session.lens()).files)
    .toEqual([{ path: 'sub/old.txt', change: 'edited' }])

  await session.prompt('delegate', delegate(world(), { prompt: 'Edit it', cwd: '../lib' }, sed))
  await reportTakenUp(session)
  expect(session.read('lib/old.txt')).toBe('b\n')
  await session.edit({ 'top.txt': '2\n', 'sub/new.txt': 'mine\n' })
  const told = (await session.prompt('continue')).notices.join()
  expect(told).toContain(`"${session.workspace}/top.txt"`)
  expect(told).toContain('created "new.txt"')
  expect(told).not.toContain('old.txt')

  await world().restart()
  expect((await session.lens()).state).toBe('done')
  for (const path of ['a.png', 'top.png'])
    expect(
      (await signedFetch(`${world().dsh.url}/tandem/media?path=${path}&session=${session.id}`)).status,
    ).toBe(200)
})

test("a file that a program writes through fs is the agent's own, and one that it reads through a tool is not", async (context) => {
  needNewHost(context, "rc.8's programs cannot load fs.")
  const session = await boundSession(world(), { 'mine.txt': 'one\n' }, { preset: 'code' })
  const code = `const fs = await import('node:fs')
    await tools.read({ file_path: 'mine.txt' })
    fs.writeFileSync('out.txt', 'by the program')
    while (!fs.readdirSync('.').some((name) => /^go$/.test(name))) await new Promise((done) => setTimeout(done, 20))`
  const turn = await session.start('work', call('run_code', { description: 'Write', code }))
  await expect.poll(() => session.read('out.txt')).toBe('by the program')
  await session.edit({ 'mine.txt': 'two\n' })
  session.write({ go: '' })
  await turn.ended()
  const told = (await session.prompt('continue')).notices.join()
  expect(told).toContain('+two')
  expect(told).not.toContain('created "out.txt"')
})

test("a subagent's task is its brief alone", async () => {
  const [session, held] = [await world().session(), gate()]
  const turn = await session.start('go', delegate(world(), { prompt: 'Count the rows' }, held.script))
  await held.reached
  expect((await session.lens()).subagents).toMatchObject([{ task: 'Count the rows' }])
  held.open()
  await turn.ended()
  await reportTakenUp(session)
})

test('a scheduled turn shows its own request', async (context) => {
  needNewHost(context, "rc.8's presets have no schedules.")
  const session = await world().session()
  await session.prompt(
    'remind me',
    call('schedule_create', { title: 'Check', prompt: '检查 "备份"', after_seconds: 1 }),
  )
  await expect.poll(session.lens).toMatchObject({ request: '检查 "备份"', state: 'done' })
})

test("each of dsh's own tools has words of its own", async () => {
  const names = new Set<string>()
  for (const preset of ['standard', 'minimal', 'code', 'cordis']) {
    const { requests } = await (await world().session({}, { preset })).prompt('go')
    for (const tool of requests[0].tools!) names.add(tool.function.name)
  }
  expect([...names].filter((name) => actionOf(name, {}).kind === 'other').sort()).toEqual([
    'notify_user',
    'vision_describe',
  ])
})

test('a branch of a shared session is shared, with the edits that wait, until I stop that', async () => {
  const session = await boundSession(world(), { 'a.txt': 'one\n' })
  await session.prompt('go')
  await session.edit({ 'a.txt': 'two\n' })
  async function branch({ id }) {
    const { sessionId } = await world().dsh.call<{ sessionId: string }>('session.fork', { sessionId: id })
    return attachSession(world(), sessionId, session.workspace)
  }

  const fork = await branch(session)
  await expect
    .poll(fork.trail)
    .toMatchObject({ bound: true, pending: [{ diff: expect.stringContaining('+two') }] })
  for (const each of [fork, session])
    expect((await each.prompt('continue')).notices).toEqual([expect.stringContaining('-one\n+two')])
  await fork.command('/trail unbind')
  const second = await branch(fork)
  await second.prompt('go')
  expect([(await fork.trail()).bound, (await second.trail()).bound]).toEqual([false, false])
})

test('sessions are offered by last use, however many there are, and blank ones are left out', async () => {
  const old = await world().session()
  await old.prompt('first')
  for (let count = 0; count < 31; count++) await world().session({}, { workspace: old.workspace })
  const newer = await world().session()
  await newer.prompt('second')
  await old.prompt('again')
  const { sessions } = await world().get<any>('/bridge/sessions')
  expect(sessions.slice(0, 2).map(({ id }) => id)).toEqual([old.id, newer.id])
  expect(sessions.filter(({ title }) => !title)).toEqual([])
})
