import { messageOf, Refusal } from '../runtime/errors.ts'
import { isLibraryFailure, libraryProblem } from '../runtime/libraries.ts'
import { createQueue, createScope, unlessAborted, within, type Scope } from '../runtime/scope.ts'
import type { Localized } from '../text/language.ts'
import { startChild, type ChildExit } from './child.ts'
import type { Call, Methods } from './rpc.ts'

interface OnDemandOptions {
  heapMb: number
  jobMaxMs: number
  keepWarmMs: number
  /** Hears why no job can run, and undefined once one has. */
  onProblem?: (reason: Localized | undefined) => void
}

export const HELPER_CRASHED = 'helper-crashed'

const notStarted = (cause: string): Localized => ({
  en: `Tandem's helper process does not start (${cause}).`,
  zh: `Tandem 的辅助进程无法启动（${cause}）。`,
})

const crashed = (cause: string): Localized => ({
  en: `Tandem's helper process crashed (${cause}).`,
  zh: `Tandem 的辅助进程崩溃了（${cause}）。`,
})

/** Undefined when the job ran out of time or memory, or was called off. A helper that crashes or cannot run is a Refusal. */
export type RunJob<Api extends Methods<Api>> = <Result>(
  job: (call: Call<Api>) => Promise<Result | undefined>,
  signal?: AbortSignal,
) => Promise<Result | undefined>

/** Runs jobs one at a time in a process that starts with the first and ends when idle, so that no file can hang or crash dsh. */
export function childOnDemand<Api extends Methods<Api>>(
  scope: Scope,
  file: URL,
  { heapMb, jobMaxMs, keepWarmMs, onProblem }: OnDemandOptions,
): RunJob<Api> {
  const inTurn = createQueue()
  let child: { scope: Scope; call: Call<Api>; exit?: ChildExit } | undefined
  let cancelRetirement: (() => void) | undefined

  function retire(): void {
    void child?.scope.close()
    child = undefined
  }
  scope.defer(retire)

  function start(): NonNullable<typeof child> {
    const own = createScope(scope.fail)
    function onExit(exit: ChildExit): void {
      started.exit = exit
      retire()
    }
    const started: NonNullable<typeof child> = {
      scope: own,
      call: startChild<Api>(own, file, { heapMb, onExit }),
    }
    return started
  }

  function refuse(reason: Localized): never {
    retire()
    onProblem?.(reason)
    throw new Refusal(reason, 503)
  }

  return (job, signal = scope.signal) => {
    const done = inTurn(async () => {
      if (scope.closed || signal.aborted) return undefined
      cancelRetirement?.()
      const running = (child ??= start())
      const result = await within(jobMaxMs, unlessAborted(signal, job(running.call))).catch(
        (error: unknown) =>
          isLibraryFailure(error) ? refuse(libraryProblem(messageOf(error))) : Promise.reject(error),
      )
      if (result !== undefined) {
        onProblem?.(undefined)
        cancelRetirement = scope.after(keepWarmMs, retire)
        return result
      }
      retire()
      const { exit } = running
      if (!exit || exit.isOutOfMemory) return undefined
      if (!exit.hasStarted) refuse(notStarted(exit.cause))
      throw new Refusal(crashed(exit.cause), 500, HELPER_CRASHED)
    })
    return unlessAborted(signal, done)
  }
}
