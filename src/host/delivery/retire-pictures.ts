import type { DshContext, DshMessage, DshSession } from '../versions/dsh.ts'
import { isOurSource, rangeIn } from '../versions/log-format.ts'
import { logOf } from '../versions/sessions.ts'

const RETIRED =
  'Automatic notice from Tandem: an earlier picture of the screen was here, and has been removed.'

/** Takes the pictures that we put into an idle session out of its context. Its log keeps them. */
export function retirePictures(ctx: DshContext, session: DshSession): void {
  const inContext = new Set(session.surface?.nodes)
  for (const { type, seq, data } of (logOf(session) ?? []).filter((event) => inContext.has(event.seq))) {
    const message = data as DshMessage
    if (type !== 'user/message' || !isOurSource(message.source)) continue
    if (!message.content.some((block) => block.type === 'image')) continue
    // Without this, dsh's count of the context's tokens would drift.
    session.append('compaction/prune', {
      shadowedRange: { start: seq, end: seq },
      shadowedSeqs: [seq],
      shadowedTokenCount: ctx.get('tokenMeter')?.estimateMessage(message) ?? 0,
    })
    session.append(
      'user/message',
      { ...message, content: [{ type: 'text', text: RETIRED }] },
      { surfaceOp: { op: 'replace', ...rangeIn(session.header, seq) }, sourceEventSeqs: [seq] },
    )
  }
}
