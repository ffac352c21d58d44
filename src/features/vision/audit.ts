import { join } from 'node:path'
import { maskSecrets } from '../../core/secrets/secret-patterns.ts'
import { appendLog } from '../../core/storage/log.ts'
import { clip } from '../../core/text/format.ts'

const TEXT_MAX_CHARS = 500

export interface AuditEntry {
  via: 'tool' | 'paste' | 'test' | 'command'
  sessionId?: string | undefined
  /** As they were asked for, and the real paths of those that were allowed. */
  paths?: string[]
  files?: string[]
  model?: string
  pictures?: number
  tokens?: number
  durationMs?: number
  /** `refused` sent nothing. `failed` may have. */
  outcome: 'answered' | 'cached' | 'refused' | 'failed' | 'stopped'
  reason?: string
}

/** Neither the question nor the answer is logged. */
export const createAudit =
  (dataDir: string) =>
  (entry: AuditEntry): void =>
    void appendLog(
      join(dataDir, 'logs', 'vision.jsonl'),
      JSON.stringify({ at: new Date().toISOString(), ...entry }, (_key, value: unknown) =>
        typeof value === 'string' ? clip(maskSecrets(value), TEXT_MAX_CHARS) : value,
      ),
    )
