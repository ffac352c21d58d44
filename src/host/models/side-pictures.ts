// A picture reaches a model only as an attachment, which dsh keeps for ever under its hash. Ours are made unique, so that no session can share one, and are then deleted.

import { hash, randomBytes } from 'node:crypto'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { messageOf, Refusal } from '../../core/runtime/errors.ts'
import type { Database } from '../../core/storage/database.ts'
import type { Store } from '../../core/storage/store.ts'
import type { Localized } from '../../core/text/language.ts'
import type { DshAttachment, DshContext, DshRoute } from '../versions/dsh.ts'
import { wasUploaded, withholdUploads } from '../versions/file-uploads.ts'
import { fileByHash, fittedCopiesOf } from '../versions/request-images.ts'

const PNG_END_BYTES = 12
const NONCE_BYTES = 16

const KEPT = {
  stored: {
    en: 'dsh keeps a copy of pictures that were sent to the vision model, among its attachments. It could not be deleted safely.',
    zh: 'dsh 在附件目录里保留了发给视觉模型的图片副本，无法安全删除。',
  },
  fitted: {
    en: 'dsh may keep a resized copy of pictures that were sent to the vision model, in its request-images folder. This version does not say which file that is.',
    zh: 'dsh 可能在 request-images 文件夹里保留了发给视觉模型的图片的缩小副本，当前版本不提供其文件名。',
  },
  uploaded: {
    en: "dsh uploaded pictures for the vision model to DeepSeek's file service, where they stay until they expire, by default after 7 days.",
    zh: 'dsh 把发给视觉模型的图片上传到了 DeepSeek 的文件服务，到期（默认 7 天）后才会删除。',
  },
}

/** Freshly encoded, with nothing after its end. */
export interface Picture {
  bytes: Uint8Array
  mediaType: 'image/png' | 'image/jpeg'
}

export type LentPicture = DshAttachment

export type SidePictures = <Result>(
  route: DshRoute,
  pictures: Picture[],
  work: (lent: LentPicture[]) => Promise<Result>,
) => Promise<Result>

/** Adds random bytes where decoders skip them: a private chunk of a PNG, or a comment of a JPEG. */
function madeUnique({ bytes, mediaType }: Picture): Buffer {
  const nonce = randomBytes(NONCE_BYTES / 2).toString('hex')
  if (mediaType === 'image/jpeg')
    return Buffer.concat([
      bytes.subarray(0, 2),
      Buffer.of(0xff, 0xfe, 0, NONCE_BYTES + 2),
      Buffer.from(nonce),
      bytes.subarray(2),
    ])
  const [chunk, check] = [Buffer.from(`taNd${nonce}`), Buffer.alloc(4)]
  check.writeUInt32BE(crc32(chunk))
  const [body, end] = [bytes.subarray(0, -PNG_END_BYTES), bytes.subarray(-PNG_END_BYTES)]
  return Buffer.concat([body, Buffer.of(0, 0, 0, NONCE_BYTES), chunk, check, end])
}

async function remove(database: Database, file: string): Promise<void> {
  await rm(file, { force: true })
  database.run('DELETE FROM side_pictures WHERE file = ?', file)
}

/** Deletes what hosts that have gone left behind during a call. */
export async function sweepSidePictures(
  database: Database,
  isGone: (instance: string) => boolean,
): Promise<void> {
  const rows = database.all<{ file: string; instance: string }>('SELECT * FROM side_pictures')
  await Promise.allSettled(
    rows.filter(({ instance }) => isGone(instance)).map(({ file }) => remove(database, file)),
  )
}

export function lendPictures(
  ctx: DshContext,
  store: Store,
  onKept: (reason: Localized) => void,
): SidePictures {
  function deleteLater(file: string, files: string[]): void {
    store.run('INSERT INTO side_pictures VALUES (?, ?)', file, store.instances.own)
    files.push(file)
  }

  async function save(data: Buffer, mediaType: string): Promise<LentPicture> {
    try {
      const [lent] = (await ctx.get('attachments')?.saveImages([{ data, mediaType }])) ?? []
      if (!lent) throw new Error('it has no attachment store')
      return lent
    } catch (error) {
      const cause = messageOf(error)
      throw new Refusal({ en: `dsh did not take the picture: ${cause}`, zh: `dsh 未接受这张图片：${cause}` })
    }
  }

  async function lend(route: DshRoute, picture: Picture, files: string[]): Promise<LentPicture> {
    const root = ctx.get('attachments')?.root
    const data = madeUnique(picture)
    const sha = hash('sha256', data)
    // Recorded first, so that a crash cannot leave a picture that nothing would ever delete.
    if (root) deleteLater(fileByHash(join(root, 'objects'), sha), files)
    const lent = await save(data, picture.mediaType)
    // Another store, or one that has encoded the picture anew, after which a session may share it.
    if (!root || lent.attachmentId !== `sha256:${sha}`) {
      onKept(KEPT.stored)
      return lent
    }
    const copies = await fittedCopiesOf(ctx, route, lent)
    if (!copies) onKept(KEPT.fitted)
    for (const copy of copies ?? []) deleteLater(copy, files)
    return lent
  }

  return async (route, pictures, work) => {
    const [files, lent]: [string[], LentPicture[]] = [[], []]
    let allowUploads: (() => void) | undefined
    try {
      for (const picture of pictures) lent.push(await lend(route, picture, files))
      allowUploads = withholdUploads(ctx, route.provider, lent)
      return await work(lent)
    } finally {
      await Promise.all(files.map((file) => remove(store, file).catch(() => onKept(KEPT.stored))))
      allowUploads?.()
      if (await wasUploaded(ctx, lent)) onKept(KEPT.uploaded)
    }
  }
}
