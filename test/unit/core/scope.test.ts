import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { createQueue, createScope, within } from '../../../src/core/runtime/scope.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const boom = (name: string) => () => {
  throw new Error(name)
}

test('every kind of failure reaches the handler, whose own failure goes nowhere', async () => {
  const seen: string[] = []
  const scope = createScope((error) => {
    seen.push((error as Error).message)
    throw new Error('handler')
  })
  scope.guard(boom('listener'))()
  scope.run(async () => boom('promise')())
  scope.after(10, boom('timer'))
  scope.every(20, boom('interval'))
  scope.defer(boom('clean-up'))
  await vi.advanceTimersByTimeAsync(45)
  await scope.close()
  expect(seen).toEqual(['listener', 'promise', 'timer', 'interval', 'interval', 'clean-up'])
  expect(vi.getTimerCount()).toBe(0)
})

test('closing undoes things last first, waits for running work, and then nothing runs', async () => {
  const order: string[] = []
  const scope = createScope(boom('unexpected'))
  const listener = scope.guard(() => order.push('listener'))
  scope.defer(() => order.push('first'))
  scope.defer(() => order.push('second'))
  scope.run(() => new Promise((resolve) => setTimeout(resolve, 100)).then(() => order.push('work')))
  const closed = scope.close().then(() => order.push('closed'))
  listener()
  await vi.advanceTimersByTimeAsync(100)
  await closed
  scope.defer(() => order.push('late'))
  expect(order).toEqual(['second', 'first', 'work', 'closed', 'late'])
})

test('work that hangs cannot hold up a close or a deadline', async () => {
  const scope = createScope(boom('unexpected'))
  scope.run(() => new Promise(() => {}))
  const results = Promise.all([scope.close(), within(5, new Promise(() => {}))])
  await vi.runAllTimersAsync()
  expect(await results).toEqual([undefined, undefined])
})

test('a queue goes on after a failure', async () => {
  const inTurn = createQueue()
  const results = await Promise.allSettled([inTurn(boom('first')), inTurn(() => 2)])
  expect(results).toMatchObject([{ status: 'rejected' }, { value: 2 }])
})
