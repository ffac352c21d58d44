import { childOnDemand, HELPER_CRASHED } from '../../../core/ipc/on-demand.ts'
import { codeOf } from '../../../core/runtime/errors.ts'
import type { Scope } from '../../../core/runtime/scope.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { DocumentText, Format } from './contract.ts'

/** Someone who has saved a document is likely to save it again. */
const LIMITS = { heapMb: 1024, jobMaxMs: 20_000, keepWarmMs: 120_000 }

export interface DocumentChild {
  read: (path: string, format: Format) => Promise<DocumentText>
}

export function createDocumentReader(
  scope: Scope,
  onProblem: (reason: Localized | undefined) => void,
): DocumentChild['read'] {
  const run = childOnDemand<DocumentChild>(scope, new URL('document-reader.js', import.meta.url), {
    ...LIMITS,
    onProblem,
  })
  return (path, format) =>
    run((call) => call('read', path, format)).then(
      (text) => text ?? { omission: scope.closed ? 'unreadable' : 'too-complex' },
      (error: unknown) => ({ omission: codeOf(error) === HELPER_CRASHED ? 'reader-crashed' : 'no-reader' }),
    )
}
