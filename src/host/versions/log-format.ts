// What we write into a session's log, in the form that the log's format takes. Each refuses the other's.

import type { DshHeader, DshMessage, DshRange } from './dsh.ts'

const PACKAGE = 'dsh-tandem'
/** The format that renamed the ends of a replaced range. */
const SEQ_NAMES_SINCE = 3
/** The format that refuses the source kind `plugin`. */
const PRODUCER_KINDS_SINCE = 4

export const OUR_KIND = `plugin:${PACKAGE}`

export const ourSourceIn = ({ version }: DshHeader): DshMessage['source'] =>
  version >= PRODUCER_KINDS_SINCE ? { kind: OUR_KIND } : { kind: 'plugin', plugin: PACKAGE }

export const isOurSource = ({ kind, plugin }: { kind?: unknown; plugin?: unknown }): boolean =>
  plugin === PACKAGE || kind === OUR_KIND

/** The range that holds one event. */
export const rangeIn = ({ version }: DshHeader, seq: number): DshRange =>
  version >= SEQ_NAMES_SINCE ? { startSeq: seq, endSeq: seq } : { start: seq, end: seq }
