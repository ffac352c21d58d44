// Shared with the browser: no Node imports.

const CLOSE_WAIT_MS = 2000

type Task = () => unknown

/**
 * Owns timers, listeners and background work. dsh exits on any unhandled rejection, so all of ours
 * run through a scope, which hands every failure to one handler and undoes everything when closed.
 */
export interface Scope {
  readonly closed: boolean
  /** Aborts when the scope closes. */
  signal: AbortSignal
  /** Wraps a listener: it never throws or rejects, and does nothing once the scope is closed. */
  guard: <Args extends unknown[]>(listener: (...args: Args) => unknown) => (...args: Args) => void
  run: (task: Task) => void
  /** Returns the function that cancels the timer. */
  after: (ms: number, task: Task) => () => void
  /** Waits `ms` between the end of one run and the start of the next. */
  every: (ms: number, task: Task) => void
  /** Adds a clean-up step. Steps run last first; on a closed scope, at once. */
  defer: (cleanUp: Task) => void
  fail: (error: unknown) => void
  /** Never rejects. Waits a bounded time for each clean-up step and for running work. */
  close: () => Promise<void>
}

const isThenable = (value: unknown): boolean =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === 'function'

export function createScope(onFailure: (error: unknown) => void): Scope {
  const timers = new Set<ReturnType<typeof setTimeout>>()
  const running = new Set<Promise<void>>()
  const cleanUps: Task[] = []
  const lifetime = new AbortController()
  let closed = false
  let closing: Promise<void> | undefined

  function fail(error: unknown): void {
    try {
      onFailure(error)
    } catch {
      // The handler's own failure has nowhere left to go, and must not reach the host.
    }
  }

  async function contain(task: Task): Promise<void> {
    try {
      await task()
    } catch (error) {
      fail(error)
    }
  }

  // Every event of dsh passes through here many times, so a task that is over at once gets no promise.
  function run(task: Task): void {
    if (closed) return
    try {
      const result = task()
      if (!isThenable(result)) return
      const work: Promise<void> = contain(() => result).finally(() => running.delete(work))
      running.add(work)
    } catch (error) {
      fail(error)
    }
  }

  function after(ms: number, task: Task): () => void {
    if (closed) return () => {}
    const timer = setTimeout(() => {
      timers.delete(timer)
      run(task)
    }, ms)
    timers.add(timer)
    return () => {
      clearTimeout(timer)
      timers.delete(timer)
    }
  }

  function every(ms: number, task: Task): void {
    after(ms, async () => {
      await contain(task)
      every(ms, task)
    })
  }

  async function close(): Promise<void> {
    closed = true
    lifetime.abort()
    for (const timer of timers) clearTimeout(timer)
    for (const cleanUp of cleanUps.splice(0).reverse()) await within(CLOSE_WAIT_MS, contain(cleanUp))
    await within(CLOSE_WAIT_MS, Promise.all(running))
  }

  return {
    get closed() {
      return closed
    },
    signal: lifetime.signal,
    guard:
      (listener) =>
      (...args) =>
        run(() => listener(...args)),
    run,
    after,
    every,
    defer: (cleanUp) => void (closed ? contain(cleanUp) : cleanUps.push(cleanUp)),
    fail,
    close: () => (closing ??= close()),
  }
}

/** The result of `work`, or undefined when it takes longer than `ms`. A later rejection is dropped. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms)
  })
  try {
    return await Promise.race([work, late])
  } finally {
    clearTimeout(timer)
  }
}

/** The result of `work`, or undefined as soon as `signal` aborts. A later rejection is dropped. */
export async function unlessAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T | undefined> {
  const aborted = Promise.withResolvers<undefined>()
  const onAbort = (): void => aborted.resolve(undefined)
  if (signal.aborted) onAbort()
  signal.addEventListener('abort', onAbort)
  try {
    return await Promise.race([aborted.promise, work])
  } finally {
    signal.removeEventListener('abort', onAbort)
  }
}

export const untilAborted = (signal: AbortSignal): Promise<undefined> =>
  unlessAborted(signal, new Promise<never>(() => {}))

/** Resolves after `ms`, or as soon as `signal` aborts. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, signal.aborted ? 0 : ms)
    function end(): void {
      clearTimeout(timer)
      signal.removeEventListener('abort', end)
      resolve()
    }
    signal.addEventListener('abort', end)
  })
}

/** Runs tasks one at a time, in the order given. Each caller gets its own task's result or failure. */
export function createQueue(): <T>(task: () => T | Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve()
  return (task) => {
    const result = last.then(task)
    last = result.catch(() => {})
    return result
  }
}
