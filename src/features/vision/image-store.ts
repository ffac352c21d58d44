// The images that are kept for sessions which cannot take them: pasted ones, and those from tools.

import { hash, randomUUID } from 'node:crypto'
import { mkdir, rm, rmdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { messageOf, Refusal } from '../../core/runtime/errors.ts'
import type { Database } from '../../core/storage/database.ts'

export const IMAGES_TABLE = `CREATE TABLE vision_images (
  id TEXT PRIMARY KEY, session TEXT NOT NULL, name TEXT NOT NULL, extension TEXT NOT NULL,
  waiting INTEGER NOT NULL, delivery TEXT, created_at INTEGER NOT NULL) STRICT;`

export const IMAGES_SENT = `ALTER TABLE vision_images ADD COLUMN sent INTEGER NOT NULL DEFAULT 0;
  UPDATE vision_images SET sent = NOT waiting;`

export const IMAGE_TYPES: Record<string, string> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  webp: 'image/webp',
  gif: 'image/gif',
}

export interface KeptImage {
  id: string
  session: string
  name: string
  extension: string
  path: string
}

export interface ImageStore {
  folderOf: (session: string) => string
  keep: (session: string, name: string, bytes: Uint8Array) => Promise<KeptImage>
  /** From now on it goes with the session's next message. */
  offer: (id: string) => void
  withdraw: (id: string) => void
  /** The chat then shows it, even if it was offered again and withdrawn. */
  wasSent: (id: string) => boolean
  find: (id: string) => KeptImage | undefined
  /** Those that have not reached the model, oldest first. */
  waiting: (session: string) => KeptImage[]
  setAside: (ids: string[], delivery: string) => void
  settle: (delivery: string, logged: boolean) => void
  remove: (image: KeptImage) => Promise<void>
  removeOlderThan: (time: number) => Promise<void>
}

async function extensionOf(name: string, bytes: Uint8Array): Promise<string> {
  const { fileTypeFromBuffer } = await import('file-type')
  const { ext = '' } = (await fileTypeFromBuffer(bytes).catch(() => undefined)) ?? {}
  const extension = ext === 'apng' ? 'png' : ext
  if (extension in IMAGE_TYPES) return extension
  throw new Refusal({
    en: `${name} is not a PNG, JPEG, WebP, GIF, HEIC, AVIF, BMP or TIFF image.`,
    zh: `${name} 不是 PNG、JPEG、WebP、GIF、HEIC、AVIF、BMP 或 TIFF 图片。`,
  })
}

export function openImageStore(database: Database, dataDir: string): ImageStore {
  // A session's id comes from a request, so it is not used as a name.
  const folderOf = (session: string): string => join(dataDir, 'images', hash('sha256', session).slice(0, 16))
  const withPath = (row: Omit<KeptImage, 'path'>): KeptImage => ({
    ...row,
    path: join(folderOf(row.session), `${row.id}.${row.extension}`),
  })
  const where = (condition: string, value: string | number): KeptImage[] =>
    database
      .all<Omit<KeptImage, 'path'>>(
        `SELECT id, session, name, extension FROM vision_images WHERE ${condition} ORDER BY rowid`,
        value,
      )
      .map(withPath)

  async function remove({ id, path }: KeptImage): Promise<void> {
    try {
      await rm(path, { force: true })
    } catch {
      // Windows keeps a file that is open. It is tried again once it is old.
      return void database.run('UPDATE vision_images SET waiting = 0 WHERE id = ?', id)
    }
    database.run('DELETE FROM vision_images WHERE id = ?', id)
    // It fails while the folder holds others.
    await rmdir(dirname(path)).catch(() => {})
  }

  return {
    folderOf,
    remove,
    async keep(session, name, bytes) {
      const image = withPath({
        id: randomUUID().replaceAll('-', '').slice(0, 12),
        session,
        name,
        extension: await extensionOf(name, bytes),
      })
      // Recorded first, so that a crash cannot leave a file that never expires.
      database.run(
        'INSERT INTO vision_images VALUES (?, ?, ?, ?, 0, NULL, ?, 0)',
        image.id,
        session,
        name,
        image.extension,
        Date.now(),
      )
      try {
        await mkdir(dirname(image.path), { recursive: true, mode: 0o700 })
        await writeFile(image.path, bytes, { mode: 0o600 })
      } catch (error) {
        await remove(image)
        const cause = messageOf(error)
        throw new Refusal(
          { en: `The image could not be stored: ${cause}`, zh: `无法保存图片：${cause}` },
          500,
        )
      }
      return image
    },
    offer: (id) => void database.run('UPDATE vision_images SET waiting = 1 WHERE id = ?', id),
    withdraw: (id) => void database.run('UPDATE vision_images SET waiting = 0 WHERE id = ?', id),
    wasSent: (id) => database.get('SELECT 1 FROM vision_images WHERE id = ? AND sent', id) !== undefined,
    find: (id) => where('id = ?', id)[0],
    waiting: (session) => where('session = ? AND waiting AND delivery IS NULL', session),
    setAside: (ids, delivery) =>
      ids.forEach((id) => database.run('UPDATE vision_images SET delivery = ? WHERE id = ?', delivery, id)),
    settle: (delivery, logged) =>
      void database.run(
        'UPDATE vision_images SET waiting = ?, sent = sent OR ?, delivery = NULL WHERE delivery = ?',
        Number(!logged),
        Number(logged),
        delivery,
      ),
    async removeOlderThan(time) {
      for (const image of where('created_at < ?', time)) await remove(image)
    },
  }
}
