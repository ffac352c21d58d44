// From 0.1.1, dsh fits a picture to the model that it goes to, and caches the result on disk.

import { join } from 'node:path'
import type { DshAttachment, DshContext, DshRoute } from './dsh.ts'

export const fileByHash = (folder: string, sha: string): string => join(folder, sha.slice(0, 2), sha)

/**
 * The files in which dsh may keep `picture` as fitted to `route`, or undefined when it does not tell.
 * Only the fitting itself gives the name, so it is done now, and the request finds it cached.
 */
export async function fittedCopiesOf(
  ctx: DshContext,
  { provider, model }: DshRoute,
  picture: DshAttachment,
): Promise<string[] | undefined> {
  const attachments = ctx.get('attachments')
  if (!attachments?.readImageRequest) return []
  const root = attachments.cacheRoot ?? attachments.root
  try {
    const target = ctx.get('llm')?.imageRequestTarget?.(provider, model, picture)
    if (!root || !target) return undefined
    const { variantId } = await attachments.readImageRequest(picture, target)
    const [, sha] = /^sha256:([\da-f]{64})$/.exec(variantId) ?? []
    return sha ? [fileByHash(join(root, 'request-images'), sha)] : undefined
  } catch {
    // The request may still succeed, or will give its own reason.
    return undefined
  }
}
