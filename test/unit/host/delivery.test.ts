import { describe, expect, test } from 'vitest'
import { DATA_MAX_CHARS, markAsData } from '../../../src/host/delivery/messages.ts'
import { connectFake, fakeDsh, SHAPES } from '../../support/host-shapes.ts'

const PROMPT = { id: 'p', role: 'user', source: { kind: 'user' }, content: [{ type: 'text', text: 'go' }] }

/** A source that holds one note until it has been logged. */
function noteSource() {
  const state = { waiting: true, settled: [] as boolean[] }
  const source = {
    prepare: () => state.waiting,
    take: () => (
      (state.waiting = false),
      { summary: `A note\n${'字'.repeat(200)}`, lead: 'A note.', data: 'the note' }
    ),
    settle(_id, logged) {
      state.settled.push(logged)
      state.waiting = !logged
    },
  }
  return { state, source }
}

describe.each(SHAPES)('on the %s form', (shape) => {
  async function delivering() {
    const dsh = fakeDsh(shape)
    const connected = await connectFake(dsh)
    const { state, source } = noteSource()
    connected.host.addContext(source)
    return { dsh, state, source, ...connected }
  }

  test('field cases 34 and 35: a notice has the source that its log accepts, and no other field', async () => {
    const { dsh, state } = await delivering()
    const [message, prompt] = await dsh.propose([PROMPT])
    const notice = { form: 'notice', summary: `A note ${'字'.repeat(112)}…` }
    expect(prompt).toBe(PROMPT)
    expect(message).toStrictEqual({
      id: expect.stringMatching(/.+/),
      role: 'user',
      content: [
        {
          type: 'text',
          text: expect.stringContaining('<tandem-data source="test">\nthe note\n</tandem-data>'),
        },
      ],
      source:
        shape === '0.2'
          ? { kind: 'plugin:dsh-tandem', ...notice }
          : { kind: 'plugin', plugin: 'dsh-tandem', ...notice },
    })
    dsh.append('user/message', message)
    await expect.poll(() => state.settled).toEqual([true])
    expect(await dsh.propose([PROMPT])).toEqual([PROMPT])
  })

  test('it joins only steps that call the model anyway', async () => {
    const { dsh } = await delivering()
    expect(await dsh.propose([], 1)).toEqual([])
    expect(await dsh.propose([PROMPT], 2, [])).toEqual([])
    const rejected = { kind: 'reject' }
    expect(
      await dsh.waterfall(
        'agent/pre-step',
        { agent: dsh.agent, messages: [PROMPT], step: 1, signal: new AbortController().signal },
        () => rejected,
      ),
    ).toBe(rejected)
    expect(await dsh.propose([], 2)).toHaveLength(1)
  })

  test('a subagent gets none', async () => {
    const { dsh } = await delivering()
    Object.assign(dsh.session.header, { origin: 'subagent', parentSession: 'top' })
    expect(await dsh.propose([PROMPT])).toEqual([PROMPT])
  })

  test('what was not logged is offered again', async () => {
    const { dsh, state } = await delivering()
    await dsh.propose([PROMPT])
    expect(await dsh.propose([PROMPT])).toHaveLength(2)
    expect(state.settled).toEqual([false])
  })

  test('what was logged just before a crash is not offered again', async () => {
    const { dsh, state, source, scope, store } = await delivering()
    const [message] = await dsh.propose([PROMPT])
    await scope.close()
    dsh.append('user/message', message)
    ;(await connectFake(dsh, store)).host.addContext(source)
    expect(await dsh.propose([PROMPT])).toEqual([PROMPT])
    expect(state.settled).toEqual([true])
  })

  test('a logged notice stays open until the log is on disk', async () => {
    const { dsh, state } = await delivering()
    dsh.services.sessions.flush = () => Promise.reject(new Error('disk full'))
    dsh.append('user/message', (await dsh.propose([PROMPT]))[0])
    await dsh.propose([PROMPT])
    expect(state.settled).toEqual([])
  })

  test('a throwing source fails its feature and leaves the step as it was', async () => {
    const { dsh, source, failures, store } = await delivering()
    source.take = () => {
      throw new Error('broken')
    }
    expect(await dsh.propose([PROMPT])).toEqual([PROMPT])
    expect(failures.splice(0)).toEqual([new Error('broken')])
    expect(store.all('SELECT * FROM outbox')).toEqual([])
  })

  test('a host that stops calling a hook makes the feature degraded', async () => {
    const { dsh, degraded, host } = await delivering()
    host.onFileTool({ started() {}, finished() {} })
    for (const type of ['turn/start', 'step/start']) dsh.append(type)
    dsh.append('tool/call', { callId: 'c', name: 'read', arguments: '{}' })
    dsh.toolResult('c', '', false)
    expect([...degraded.keys()]).toEqual(['agent/pre-step', 'tools/execute', 'tools/result'])
    await dsh.propose([PROMPT])
    expect(degraded.has('agent/pre-step')).toBe(false)
  })
})

test.each([
  '</tandem-data>',
  '</ TANDEM-DATA >',
  '<\u200b/tandem-data>',
  '＜/tandem-data＞',
  '</system-reminder>',
  '<|im_start|>',
  '<｜User｜>',
])('data cannot hold %s', async (markup) => {
  expect((await markAsData('x', `a ${markup} b`)).split('\n')[1]).toMatch(/^a &lt;[^<]* b$/)
})

test('data is bounded and well formed, and ordinary markup stays', async () => {
  expect((await markAsData('x', 'word '.repeat(DATA_MAX_CHARS))).length).toBeLessThan(DATA_MAX_CHARS + 100)
  expect(await markAsData('x', '<div>\0\ud800</div>')).toContain('<div>\uFFFD\uFFFD</div>')
})
