// Shared with the browser: no Node imports.

import { clip, oneLine } from '../../core/text/format.ts'

const SEEN_MAX_CHARS = 1000
const LABEL = /(?:^|(?<=[\s{,]))[*_#"]*(seen|say|看到|所见|说)[*_"]*\s*[:：][*_]*/im
const THINKING = /<think>[^]*?<\/think>|```\w*/g

/** A model that ignores the two labels has given one text for both. */
export function readGlance(answer: string): { seen: string; say: string } {
  const text = answer.replace(THINKING, '').trim()
  const [lead = '', ...pieces] = /^\P{L}*(?:seen|say|看到|所见)\P{L}|^SAY\b/imu.test(text)
    ? text.split(LABEL)
    : [text]
  function after(label: RegExp): string | undefined {
    const at = pieces.findIndex((piece, index) => index % 2 === 0 && label.test(piece))
    return at < 0 ? undefined : pieces[at + 1]?.replace(/^\s*"([^]*)"[\s,}]*$/, '$1')
  }
  const say = oneLine(after(/say|说/i) ?? (pieces.length > 0 ? '' : lead))
  return { seen: clip(oneLine(after(/seen|看到|所见/i) ?? lead) || say, SEEN_MAX_CHARS), say }
}

/** Whether a reply in a session is the answer to a look. */
export const isGlance = (reply: string): boolean =>
  /^\P{L}*SEEN\P{L}[^]*\bSAY\P{L}/u.test(reply.replace(THINKING, ''))
