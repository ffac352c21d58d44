import { childOnDemand } from '../../../core/ipc/on-demand.ts'
import type { Call } from '../../../core/ipc/rpc.ts'
import { Refusal } from '../../../core/runtime/errors.ts'
import { missingLibrary } from '../../../core/runtime/libraries.ts'
import type { Scope } from '../../../core/runtime/scope.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { Picture } from '../../../host/index.ts'
import { CONVERTED, type PictureRequest, type PictureMaker, type Prepared } from './contract.ts'

const LIMITS = { heapMb: 1024, jobMaxMs: 60_000, keepWarmMs: 60_000 }

export interface Pictures {
  /** A refusal begins with the file's entry in `names`. */
  prepare: (order: PictureRequest, names: string[], signal: AbortSignal) => Promise<Prepared[]>
  /** A PNG or a JPEG in place of an image that not every browser shows. Other bytes stay as they are. */
  forBrowser: (bytes: Uint8Array, name: string, signal: AbortSignal) => Promise<Uint8Array>
  sample: () => Promise<Picture>
}

const refusalOf = (name: string | undefined, { en, zh }: Localized): Refusal =>
  new Refusal({ en: `${name}: ${en}`, zh: `${name}：${zh}` })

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
      throw refusalOf(names[result.file], result.refusal)
    },
    async forBrowser(bytes, name, signal) {
      const { mime = '' } =
        (await (await import('file-type')).fileTypeFromBuffer(bytes).catch(() => undefined)) ?? {}
      const result = CONVERTED.test(mime)
        ? await ask((call) => call('convert', bytes, mime), signal)
        : { bytes }
      if ('bytes' in result) return result.bytes
      throw refusalOf(name, result.refusal)
    },
    sample: () => ask((call) => call('sample')),
  }
}
