import { access, constants, realpath, stat } from 'node:fs/promises'
import { codeOf, Refusal } from '../../core/runtime/errors.ts'
import type { Localized } from '../../core/text/language.ts'
import { typeOf } from './contract.ts'

export interface MediaFile {
  path: string
  type: string
  size: number
  modifiedAt: number
}

const MISSING = { en: 'There is no such file.', zh: '文件不存在。' }
const NOT_MEDIA = { en: 'This is not a video, audio or image file.', zh: '这不是视频、音频或图片文件。' }
const UNREADABLE = { en: 'dsh has no permission to read this file.', zh: 'dsh 没有读取这个文件的权限。' }

async function examine(candidate: string): Promise<MediaFile | Localized> {
  try {
    const path = await realpath(candidate)
    const [type, stats] = [typeOf(path), await stat(path)]
    if (!type || !stats.isFile()) return NOT_MEDIA
    await access(path, constants.R_OK)
    return { path, type, size: stats.size, modifiedAt: stats.mtimeMs }
  } catch (error) {
    return codeOf(error) === 'EACCES' || codeOf(error) === 'EPERM' ? UNREADABLE : MISSING
  }
}

/** The first candidate whose real path is a media file. */
export async function findMedia(written: string, candidates: AsyncIterable<string>): Promise<MediaFile> {
  let cause = MISSING
  for await (const candidate of candidates) {
    const found = await examine(candidate)
    if ('path' in found) return found
    if (found !== MISSING) cause = found
  }
  // Of any other kind of file, not even its existence is told.
  throw new Refusal(typeOf(written) ? cause : NOT_MEDIA, 404)
}
