import { childOnDemand } from '../../../core/ipc/on-demand.ts'
import type { Call } from '../../../core/ipc/rpc.ts'
import { messageOf, Refusal } from '../../../core/runtime/errors.ts'
import type { Scope } from '../../../core/runtime/scope.ts'
import { verbatim, type Localized } from '../../../core/text/language.ts'
import type { Camera } from './contract.ts'

const LIMITS = { heapMb: 256, jobMaxMs: 20_000, keepWarmMs: 90_000 }

export const cannotCapture = (clause: Localized): Refusal =>
  new Refusal({ en: `The screen cannot be captured: ${clause.en}.`, zh: `无法截屏：${clause.zh}。` }, 409)

/** Each method rejects with a Refusal when the screen cannot be captured. */
export function connectCamera(scope: Scope, file = new URL('screen-camera.js', import.meta.url)): Camera {
  const run = childOnDemand<Camera>(scope, file, LIMITS)

  async function ask<Result>(job: (call: Call<Camera>) => Promise<Result | undefined>): Promise<Result> {
    const result = await run(job).catch((error: unknown) =>
      Promise.reject(error instanceof Refusal ? error : cannotCapture(verbatim(messageOf(error)))),
    )
    if (result === undefined)
      throw cannotCapture({ en: 'it took too long, or too much memory', zh: '用时过长或占用内存过多' })
    return result
  }

  return {
    displays: () => ask((call) => call('displays')),
    shoot: (request) => ask((call) => call('shoot', request)),
  }
}
