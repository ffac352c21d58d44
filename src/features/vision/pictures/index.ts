import { childOnDemand } from '../../../core/ipc/on-demand.ts'
import type { Call } from '../../../core/ipc/rpc.ts'
import { Refusal } from '../../../core/runtime/errors.ts'
import { missingLibrary } from '../../../core/runtime/libraries.ts'
import type { Scope } from '../../../core/runtime/scope.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { Picture } from '../../../host/index.ts'
import type { PictureRequest, PictureMaker, Prepared } from './contract.ts'

const LIMITS = { heapMb: 1024, jobMaxMs: 60_000, keepWarmMs: 60_000 }

export interface Pictures {
  /** A refusal begins with the file's entry in `names`. */
  prepare: (order: PictureRequest, names: string[], signal: AbortSignal) => Promise<Prepared[]>
  sample: () => Promise<Picture>
}

export function connectPictures(scope: Scope, onProblem: (reason: Localized | undefined) => void): Pictures {
  onProblem(missingLibrary(['sharp', 'file-type', 'pdfjs-dist']))
  const run = childOnDemand<PictureMaker>(scope, new URL('picture-maker.js', import.meta.url), {
    ...LIMITS,
    onProblem,
  })

  async function ask<Result>(
    job: (call: Call<PictureMaker>) => Promise<Result | undefined>,
    signal?: AbortSignal,
  ): Promise<Result> {
    const result = await run(job, signal)
    if (result) return result
    throw new Refusal(
      signal?.aborted
        ? { en: 'Stopped.', zh: '已停止。' }
        : {
            en: 'The file took over a minute to open, or too much memory.',
            zh: '打开文件用时超过一分钟，或占用内存过多。',
          },
    )
  }

  return {
    async prepare(order, names, signal) {
      const result = await ask((call) => call('prepare', order), signal)
      if ('files' in result) return result.files
      const [name, { en, zh }] = [names[result.file], result.refusal]
      throw new Refusal({ en: `${name}: ${en}`, zh: `${name}：${zh}` })
    },
    sample: () => ask((call) => call('sample')),
  }
}
