import { maskSecrets } from '../secrets/secret-patterns.ts'
import { clip, oneLine } from '../text/format.ts'
import { verbatim, type Localized } from '../text/language.ts'

const REASON_MAX_CHARS = 400

type RefusalStatus = 400 | 401 | 403 | 404 | 409 | 500 | 503

/** An expected "no" with a cause a person can act on. Thrown from a route or command, it fails no feature. */
export class Refusal extends Error {
  readonly reason: Localized
  readonly status: RefusalStatus
  /** For a cause that a program has to tell from others. */
  readonly code: string | undefined

  constructor(cause: Localized, status: RefusalStatus = 400, code?: string) {
    super(cause.en)
    this.code = code
    this.reason = cause
    this.status = status
  }
}

/** A provider's error often ends in its JSON reply, of which a person needs only the message. */
export function withoutJson(text: string): string {
  const start = text.search(/[{[][\s{]*"/)
  const message =
    /"(?:message|msg|detail|error)"\s*:\s*("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})+")/u.exec(
      text,
    )?.[1]
  return start < 0 || !message ? text : text.slice(0, start) + withoutJson(JSON.parse(message) as string)
}

export function messageOf(error: unknown): string {
  const text = withoutJson(error instanceof Error ? error.message : String(error))
  return clip(oneLine(maskSecrets(text)), REASON_MAX_CHARS)
}

export function reasonOf(error: unknown): Localized {
  return error instanceof Refusal ? error.reason : verbatim(messageOf(error))
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined
}
