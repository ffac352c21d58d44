import { messageOf, Refusal } from '../../../core/errors.ts'
import { verbatim, type Words } from '../../../core/language.ts'
import { childOnDemand } from '../../../core/on-demand.ts'
import type { Call } from '../../../core/rpc.ts'
import type { Scope } from '../../../core/scope.ts'
import type { Lens } from './contract.ts'

const LIMITS = { heapMb: 256, jobMaxMs: 20_000, keepWarmMs: 90_000 }

export const cannotCapture = (clause: Words): Refusal =>
  new Refusal({ en: `The screen cannot be captured: ${clause.en}.`, zh: `无法截屏：${clause.zh}。` }, 409)

/** Each method rejects with a Refusal when the screen cannot be captured. */
export function connectCamera(scope: Scope, file = new URL('screen-camera.js', import.meta.url)): Lens {
  const run = childOnDemand<Lens>(scope, file, LIMITS)

  async function ask<Result>(job: (call: Call<Lens>) => Promise<Result | undefined>): Promise<Result> {
    const result = await run(job).catch((error: unknown) =>
      Promise.reject(error instanceof Refusal ? error : cannotCapture(verbatim(messageOf(error)))),
    )
    if (result === undefined)
      throw cannotCapture({ en: 'it took too long, or too much memory', zh: '用时过长或占用内存过多' })
    return result
  }

  return {
    displays: () => ask((call) => call('displays')),
    shoot: (order) => ask((call) => call('shoot', order)),
  }
}
