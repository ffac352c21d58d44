import sharp from 'sharp'
import { codeOf, Refusal } from '../../../core/runtime/errors.ts'
import { isLibraryFailure } from '../../../core/runtime/libraries.ts'
import type { Localized } from '../../../core/text/language.ts'
import { PICTURES_MAX, type PictureMaker, type Prepared } from './contract.ts'
import { prepareImage } from './image.ts'
import { kindOf } from './kinds.ts'
import { damaged } from './limits.ts'
import { openImage } from './opening.ts'
import { preparePdf } from './pdf.ts'
import { encode } from './raster.ts'
import { prepareVideo } from './video.ts'

const PREPARERS = { image: prepareImage, pdf: preparePdf, video: prepareVideo }

function causeOf(error: unknown): Localized {
  if (error instanceof Refusal) return error.reason
  const isDenied = ['EACCES', 'EPERM', 'EBUSY'].includes(codeOf(error) ?? '')
  return isDenied
    ? {
        en: 'dsh cannot open the file: it is locked or protected.',
        zh: 'dsh 无法打开该文件：文件被占用或没有权限。',
      }
    : damaged().reason
}

export const pictureMaker: PictureMaker = {
  async prepare({ files, ...order }) {
    const prepared: Prepared[] = []
    let left = PICTURES_MAX
    for (const [index, path] of files.entries()) {
      const others = files.length - index - 1
      try {
        const { kind, mime } = await kindOf(path)
        const file = await PREPARERS[kind](
          {
            ...order,
            path,
            share: Math.floor(left / (others + 1)),
            limit: left - others,
          },
          mime,
        )
        prepared.push(file)
        left -= file.pictures.length
      } catch (error) {
        if (isLibraryFailure(error)) throw error
        return { refusal: causeOf(error), file: index }
      }
    }
    return { files: prepared }
  },
  async convert(given, mime) {
    try {
      const { bytes } = await encode((await openImage(Buffer.from(given), mime)).page(0))
      return { bytes }
    } catch (error) {
      if (isLibraryFailure(error)) throw error
      return { refusal: causeOf(error) }
    }
  },
  sample() {
    const shapes =
      '<rect width="320" height="160" fill="#fff"/><circle cx="90" cy="80" r="50" fill="#e02020"/><path d="M230 30l55 100H175z" fill="#1560e0"/>'
    return encode(
      sharp(Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="320" height="160">${shapes}</svg>`)),
    )
  },
}
