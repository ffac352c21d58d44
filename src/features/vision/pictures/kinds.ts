import { fileTypeFromFile } from 'file-type'
import { Refusal } from '../../../core/runtime/errors.ts'
import { CONVERTED } from './contract.ts'

const IMAGES = /^image\/(?:a?png|jpeg|webp|gif)$/

/** By its content: a file's name can be wrong. */
export async function kindOf(path: string): Promise<{ kind: 'image' | 'pdf' | 'video'; mime: string }> {
  const { mime = '', ext } = (await fileTypeFromFile(path)) ?? {}
  if (IMAGES.test(mime) || CONVERTED.test(mime)) return { kind: 'image', mime }
  if (mime === 'application/pdf') return { kind: 'pdf', mime }
  if (mime.startsWith('video/')) return { kind: 'video', mime }
  throw new Refusal({
    en: `Its content is ${ext ? `${ext.toUpperCase()}, ` : ''}not a PNG, JPEG, WebP, GIF, HEIC, AVIF, BMP or TIFF image, a PDF or a video. Convert it first.`,
    zh: `文件内容${ext ? `是 ${ext.toUpperCase()}，` : ''}不是 PNG、JPEG、WebP、GIF、HEIC、AVIF、BMP、TIFF 图片，也不是 PDF 或视频。请先转换格式。`,
  })
}
