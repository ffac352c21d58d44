export interface TestReply {
  /** One for this computer, then one for each webhook. */
  results: { ok: boolean; text: string }[]
}

export interface PushesReply {
  /** For each webhook, why its last push failed, or else empty. */
  failures: string[]
}
