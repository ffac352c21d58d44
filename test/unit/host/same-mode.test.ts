import { expect, test, vi } from 'vitest'
import { sameModeFix } from '../../../src/host/index.ts'
import { connectFake, fakeDsh } from '../../support/host-shapes.ts'

const ASKING = { command: 'ls', sandbox_permissions: 'workspace-write' }

test.each([
  ['ran the call', { isError: false, value: 'ok' }],
  ['failed it for another cause', { isError: true, error: { message: 'spawn failed' } }],
  [
    'gave its refusal a code',
    { isError: true, error: { message: 'invalid escalation: no reason', info: { code: 'X' } } },
  ],
])('a host that %s is left alone', async (_what, result) => {
  const dsh = fakeDsh('0.2')
  dsh.services.sandboxPolicy = { resolve: () => ({ mode: 'workspace-write' }) }
  ;(await connectFake(dsh)).host.use(sameModeFix)
  const call = { name: 'bash', agent: dsh.agent, arguments: ASKING }
  const tool = vi.fn(() => (expect(call.arguments).toBe(ASKING), result))
  expect(await dsh.waterfall('tools/execute', call, tool)).toBe(result)
  expect(tool).toHaveBeenCalledOnce()
})
