import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { createSignal } from '../../../src/core/runtime/signal.ts'
import { followAbsence } from '../../../src/features/inbox/absence.ts'
import { trackSeen } from '../../../src/features/inbox/seen.ts'
import { testScope } from '../../support/scope.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

test('a result that was only assumed to be seen is unseen if I turn out to have left', async () => {
  const seen = new Set<string>()
  let isGone = false
  const presence = { pageInput: createSignal(), hasLeft: async () => isGone }
  const store = { markSeen: (id) => Boolean(seen.add(id)), markUnseen: (id) => seen.delete(id) }
  const markSeen = trackSeen(testScope().scope, store, presence, () => {})
  await markSeen('touched since', true)
  presence.pageInput.emit()
  await markSeen('opened', false)
  await markSeen('before the lock', true)
  isGone = true
  await markSeen('behind the lock', true)
  await vi.advanceTimersByTimeAsync(2000)
  expect([...seen]).toEqual(['touched since', 'opened'])
})

test('the line on my return counts only what still waits', () => {
  const [pageInput, waiting] = [createSignal(), [{ since: Date.now() }]]
  const { line } = followAbsence({
    ...testScope(),
    presence: { pageInput },
    waiting: () => waiting,
    finished: () => [],
    onChange() {},
  })
  pageInput.emit(Date.now() - 1000, true)
  expect(line()?.en).toBe('While you were away: 1 waiting for you')
  waiting.pop()
  expect(line()).toBeUndefined()
})
