// dsh's DeepSeek adapter uploads each picture to the provider's file service, where it stays for days.
// It has no option against that, but sends a picture inside the request when its upload fails.

import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { record, string } from './coerce.ts'
import type { DshAttachment, DshContext, DshFileStore } from './dsh.ts'

/** For each store that is being intercepted, the pictures that it must not upload. */
const withheld = new WeakMap<DshFileStore, { ids: Set<string>; restore: () => void }>()

function fileStoreOf(ctx: DshContext, provider: string): DshFileStore | undefined {
  const store = ctx.get('llm')?.adapters?.get?.(provider)?.adapter?.files
  return typeof store?.ensureUploaded === 'function' ? store : undefined
}

export const uploadsPictures = (ctx: DshContext, provider: string): boolean =>
  fileStoreOf(ctx, provider) !== undefined

function intercept(store: DshFileStore): { ids: Set<string>; restore: () => void } {
  const [ids, upload] = [new Set<string>(), store.ensureUploaded]
  Reflect.set(store, 'ensureUploaded', (version: unknown, ...rest: unknown[]) =>
    ids.has(string(record(record(version).attachment).attachmentId))
      ? Promise.reject(new Error('This picture is for one request only.'))
      : upload.call(store, version, ...rest),
  )
  return { ids, restore: () => void Reflect.set(store, 'ensureUploaded', upload) }
}

/** Keeps these pictures, and no others, from being uploaded until the result is called. */
export function withholdUploads(ctx: DshContext, provider: string, pictures: DshAttachment[]): () => void {
  const store = fileStoreOf(ctx, provider)
  if (!store) return () => {}
  const entry = withheld.get(store) ?? intercept(store)
  withheld.set(store, entry)
  for (const { attachmentId } of pictures) entry.ids.add(attachmentId)
  return () => {
    for (const { attachmentId } of pictures) entry.ids.delete(attachmentId)
    if (entry.ids.size > 0) return
    entry.restore()
    withheld.delete(store)
  }
}

/** Whether dsh's index of uploads names one of them, as it does where the adapter is built another way. */
export async function wasUploaded(ctx: DshContext, pictures: DshAttachment[]): Promise<boolean> {
  const folder = ctx.get('dshHomePath')?.('llm-deepseek')
  if (!folder) return false
  // Until a first upload there is no folder, and a lock file can go at any time.
  for (const name of await readdir(folder).catch(() => [])) {
    const index = await readFile(join(folder, name), 'utf8').catch(() => '')
    if (pictures.some(({ attachmentId }) => index.includes(attachmentId))) return true
  }
  return false
}
