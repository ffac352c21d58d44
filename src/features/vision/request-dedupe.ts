import { Refusal } from '../../core/runtime/errors.ts'
import { unlessAborted } from '../../core/runtime/scope.ts'

interface Flight<Result> {
  result: Promise<Result>
  stop: AbortController
  waiting: number
}

/** Returns the function through which callers with the same key share one run of `work`. It stops when the last of them has gone. */
export function createRequestDedupe<Result extends object>(): (
  key: string,
  work: (signal: AbortSignal) => Promise<Result>,
  signal: AbortSignal,
) => Promise<Result> {
  const flights = new Map<string, Flight<Result>>()

  return async (key, work, signal) => {
    const stop = new AbortController()
    const flight = flights.get(key) ?? { result: work(stop.signal), stop, waiting: 0 }
    flights.set(key, flight)
    flight.waiting++
    try {
      const result = await unlessAborted(signal, flight.result)
      if (result) return result
      throw new Refusal({ en: 'Stopped.', zh: '已停止。' })
    } finally {
      if (--flight.waiting === 0) {
        flights.delete(key)
        flight.stop.abort()
        // Its pictures are deleted as it ends.
        await flight.result.catch(() => {})
      }
    }
  }
}
