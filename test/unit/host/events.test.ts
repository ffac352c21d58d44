import { resolve } from 'node:path'
import { describe, expect, test } from 'vitest'
import { withWorkspacePaths } from '../../../src/host/index.ts'
import { actionOf, fingerprintOf } from '../../../src/host/versions/actions.ts'
import { resultOf } from '../../../src/host/versions/results.ts'
import { connectFake, fakeDsh, playTurn, SHAPES } from '../../support/host-shapes.ts'

describe.each(SHAPES)('on the %s form', (shape) => {
  async function listening() {
    const dsh = fakeDsh(shape)
    const connected = await connectFake(dsh)
    const events: object[] = []
    connected.host.onEvent((_session, { at: _at, turn: _turn, seq: _seq, ...event }) => events.push(event))
    return { dsh, events, ...connected }
  }

  test('a turn reads the same', async () => {
    const { dsh, events } = await listening()
    playTurn(dsh)
    const called = { type: 'tool-called', folder: '/work', fingerprint: expect.any(String) }
    expect(events).toEqual([
      { type: 'turn-started' },
      { type: 'prompt', messageId: 'm1', text: 'hi' },
      { type: 'context', messageId: 'm2' },
      { type: 'output', channel: 'reasoning', text: 'hm' },
      { type: 'reply', messageId: 'm3', text: 'ok', reasoning: 'hm' },
      { ...called, callId: 'c1', action: { kind: 'program', purpose: 'look', code: '' } },
      { ...called, callId: 'c2', parentCallId: 'c1', action: { kind: 'read', path: 'a' } },
      { type: 'tool-finished', callId: 'c2', failed: false, text: 'A' },
      { type: 'tool-finished', callId: 'c1', failed: true, text: 'boom' },
      { type: 'todos', todos: [{ title: 'x', status: 'active' }] },
      { type: 'retry', attempt: 1, delayMs: 500, rateLimited: true },
      { type: 'turn-ended', outcome: 'failed', error: 'no' },
    ])
  })

  test('unknown and rewritten events are passed over, and malformed ones are counted', async () => {
    const { dsh, events, unreadable, failures } = await listening()
    dsh.append('something/new', { a: 1 })
    dsh.append('assistant/message', { message: { id: 'm', content: [] } }, { surfaceOp: { op: 'replace' } })
    expect([events, unreadable]).toEqual([[], []])
    const types = ['turn/end', 'tool/call', 'tool/result', 'todo/write', 'assistant/message']
    for (const type of types) dsh.append(type, null)
    dsh.append('user/message', {
      id: 'm',
      source: { kind: 'user' },
      content: [{ type: 'text', value: 'moved' }],
    })
    expect(events).toEqual([{ type: 'turn-ended', outcome: 'cut-short' }])
    expect([unreadable, failures]).toEqual([[...types, 'user/message'], []])
  })

  test('a turn whose end was never logged ends when the agent goes idle, and only then', async () => {
    const { dsh, events } = await listening()
    dsh.append('turn/start')
    dsh.emit('agent/status', { agent: dsh.agent, status: 'idle' })
    expect(events.splice(0)).toEqual([{ type: 'turn-started' }, { type: 'turn-ended', outcome: 'stopped' }])
    dsh.append('turn/end', { reason: { kind: 'max-tokens' } })
    dsh.emit('agent/status', { agent: dsh.agent, status: 'idle' })
    expect(events).toEqual([{ type: 'turn-ended', outcome: 'cut-short' }])
  })

  test('each event has its turn and its place in the log, live and in history alike', async () => {
    const dsh = fakeDsh(shape)
    dsh.append('turn/start', { turn: 4 })
    const [{ host }, heard] = [await connectFake(dsh), [] as any[]]
    host.onEvent((_session, event) => heard.push(event))
    dsh.append('turn/end', { reason: { kind: 'completed' } })
    dsh.append('job/settled', { jobId: 'j', status: 'completed' })
    dsh.append('turn/start', { turn: 5 })
    expect(heard.map(({ turn, seq }) => `${turn} ${seq}`)).toEqual(['4 1', '4 2', '5 3'])
    expect(host.sessions.liveHistory('s1')!.slice(1)).toEqual(heard)
    dsh.stream({ type: 'text-delta', text: 'hi' })
    expect(heard.at(-1)).toMatchObject({ type: 'output', turn: 5, seq: dsh.log.length - 1 })
  })

  test('history is read from the log, and a stored session is resumed', async () => {
    const { dsh, host } = await listening()
    dsh.append('turn/start')
    expect(await host.sessions.history('s1')).toEqual([{ at: 1000, turn: 0, seq: 0, type: 'turn-started' }])
    expect(await host.sessions.history('other')).toBeUndefined()
    expect(await host.sessions.resume('s1')).toEqual({
      id: 's1',
      workspace: '/work',
      folder: '/work',
      subagentOf: undefined,
    })
    await expect(host.sessions.resume('other')).rejects.toMatchObject({
      status: 404,
      message: expect.stringContaining('not found'),
    })
  })
})

test('apply_patch, of newer hosts, names its files and reports its writes', async () => {
  const input =
    '*** Begin Patch\n*** Update File: a.ts\n*** Move to: b.ts\n@@\n+*** Add File: no\n*** End Patch'
  expect(actionOf('apply_patch', { input })).toEqual({
    kind: 'edit',
    paths: ['a.ts', 'b.ts'],
    text: '*** Add File: no',
  })

  const dsh = fakeDsh('0.2')
  const seen: unknown[] = []
  ;(await connectFake(dsh)).host.onFileTool({
    started: (_id, paths) => seen.push(paths),
    finished: (_id, _session, writes) => seen.push(writes),
  })
  const call = { callId: 'c', name: 'apply_patch', arguments: { input }, agent: dsh.agent }
  const changes = [
    { path: '/work/b.ts', before: null, after: 'x\n' },
    { path: '/work/a.ts', before: 'x\n', after: null },
  ]
  await dsh.waterfall('tools/execute', call, () => ({}))
  dsh.emit('tools/result', call, { isError: false, value: { operations: [{ path: 'a.ts', changes }] } })
  expect(seen).toEqual([['/work/a.ts', '/work/b.ts'], changes])
})

test('a call with broken arguments or an unknown tool still has an action', () => {
  expect(actionOf('read', '{"file_pa')).toEqual({ kind: 'read', path: '' })
  expect(actionOf('mcp__notes__find', '{}')).toEqual({ kind: 'other', tool: 'mcp__notes__find', input: '' })
})

test('calls are the same whatever their order of arguments and their description', () => {
  const first = fingerprintOf('bash', '{"command":"ls","workdir":"a","description":"one"}')
  expect(fingerprintOf('bash', { description: 'two', workdir: 'a', command: 'ls' })).toBe(first)
  expect(fingerprintOf('bash', { workdir: 'b', command: 'ls' })).not.toBe(first)
})

test.each([
  ['fine', { failed: false }],
  ['no\n[exit code: 2]', { failed: true, exitCode: 2 }],
  ['[exit code: 2]\nis what the log file says', { failed: false }],
  ['[timed out after 100ms]\n[killed by signal: SIGTERM]', { failed: true, fault: 'timeout' }],
  ['x\n[Command finished with exit code 1]', { failed: true, exitCode: 1 }],
  ['x\n[Command finished with exit code 0]', { failed: false }],
  ['x\n[Command timed out or OOM]', { failed: true, fault: 'timeout' }],
  ['started background job bash-1', { failed: false, job: 'bash-1' }],
  ['the log says\nstarted background job bash-1', { failed: false }],
  [
    'hi\n[still running after 800ms; moved to background job bash-7f]\nThe command keeps running.',
    { failed: false, job: 'bash-7f' },
  ],
  [
    '[still running after 8ms; moved to background job a]\nwas printed\n[exit code: 1]',
    { failed: true, exitCode: 1 },
  ],
  ['more\n[status: running]', { failed: false }],
  ['red\n[status: completed, exit code: 3]', { failed: false, jobEnd: { failed: true, exitCode: 3 } }],
  ['[status: killed, signal: SIGTERM]', { failed: false, jobEnd: { failed: true, fault: 'interrupted' } }],
])('the shell output %j, which dsh does not mark as an error, is read by its ending', (text, result) => {
  expect(resultOf(text, false, '')).toEqual({ text, ...result })
})

test('a file has one spelling, however the model wrote it', () => {
  const pathOf = (path) =>
    withWorkspacePaths({ type: 'tool-called', action: { kind: 'read', path } }, resolve('/work/app')).action
      .path
  expect(['src/a.ts', './src/../src/a.ts', resolve('/work/app/src/a.ts')].map(pathOf)).toEqual(
    Array(3).fill('src/a.ts'),
  )
  expect(pathOf('../apple/a.ts')).toBe(resolve('/work/apple/a.ts'))
})
