export interface TestReply {
  /** One for this computer, then one for each webhook. */
  results: { ok: boolean; text: string }[]
}
