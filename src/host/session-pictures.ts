import type { DshContext, DshMessage, DshSession } from './dsh.ts'
import { isOurMessage } from './messages.ts'
import { logOf } from './versions/sessions.ts'

/** The log format that renamed the ends of a replaced range. Each refuses the other's names. */
const SEQ_NAMES_SINCE = 3

const RETIRED =
  'Automatic notice from Tandem: an earlier picture of the screen was here, and has been removed.'

/** Takes the pictures that we put into an idle session out of its context. Its log keeps them. */
export function retirePictures(ctx: DshContext, session: DshSession): void {
  const inContext = new Set(session.surface?.nodes)
  for (const { type, seq, data } of (logOf(session) ?? []).filter((event) => inContext.has(event.seq))) {
    const message = data as DshMessage
    if (type !== 'user/message' || !isOurMessage(message)) continue
    if (!message.content.some((block) => block.type === 'image')) continue
    // Without this, dsh's count of the context's tokens would drift.
    session.append('compaction/prune', {
      shadowedRange: { start: seq, end: seq },
      shadowedSeqs: [seq],
      shadowedTokenCount: ctx.get('tokenMeter')?.estimateMessage(message) ?? 0,
    })
    const range =
      session.header.version >= SEQ_NAMES_SINCE ? { startSeq: seq, endSeq: seq } : { start: seq, end: seq }
    session.append(
      'user/message',
      { ...message, content: [{ type: 'text', text: RETIRED }] },
      { surfaceOp: { op: 'replace', ...range }, sourceEventSeqs: [seq] },
    )
  }
}
