import { fileTypeFromFile } from 'file-type'
import { Refusal } from '../../../core/runtime/errors.ts'

const IMAGES = ['image/png', 'image/apng', 'image/jpeg', 'image/webp', 'image/gif']

/** By its content: a file's name can be wrong. */
export async function kindOf(path: string): Promise<'image' | 'pdf' | 'video'> {
  const { mime = '', ext } = (await fileTypeFromFile(path)) ?? {}
  if (IMAGES.includes(mime)) return 'image'
  if (mime === 'application/pdf') return 'pdf'
  if (mime.startsWith('video/')) return 'video'
  throw new Refusal({
    en: `Its content is ${ext ? `${ext.toUpperCase()}, ` : ''}not a PNG, JPEG, WebP or GIF image, a PDF or a video. Convert it first.`,
    zh: `文件内容${ext ? `是 ${ext.toUpperCase()}，` : ''}不是 PNG、JPEG、WebP、GIF 图片，也不是 PDF 或视频。请先转换格式。`,
  })
}
