import { record, records } from '../versions/coerce.ts'
import type { DshAttachment, DshContext, DshEvent, DshMessage } from '../versions/dsh.ts'
import { isOurSource } from '../versions/log-format.ts'
import { logOf } from '../versions/sessions.ts'

/** An image or a file that dsh has stored for a session. */
export interface Attached {
  /** `sha256:` and its hash. A text-only model is shown the start of this in an image's place. */
  id: string
  path: string
}

/** A picture of ours is left out: it is one of the screen, and is not to come back once retired. */
function blocksIn({ type, data }: DshEvent): Record<string, unknown>[] {
  if (type === 'user/message' && isOurSource((data as DshMessage).source)) return []
  const { message = data } = record(data)
  return records(record(message).content)
}

/** Those of a session in memory. Older hosts give no paths, and keep a session with an image from a text-only model. */
export function attachedTo(ctx: DshContext, sessionId: string): Attached[] {
  const [session, attachments] = [ctx.get('sessions')?.get(sessionId), ctx.get('attachments')]
  return ((session && logOf(session)) ?? []).flatMap(blocksIn).flatMap((block) => {
    const attachment = block.attachment as DshAttachment
    try {
      const path =
        block.type === 'image'
          ? attachments?.imageHostPath?.(attachment)
          : block.type === 'file' && attachments?.fileHostPath?.(attachment)
      return path ? { id: attachment.attachmentId, path } : []
    } catch {
      // dsh throws for a reference that is not one of its store's.
      return []
    }
  })
}
