// Reads Office files and PDFs, in helper processes, so that no file can hang or crash dsh.

import { childOnDemand, HELPER_CRASHED } from '../../core/ipc/on-demand.ts'
import type { Call } from '../../core/ipc/rpc.ts'
import { codeOf } from '../../core/runtime/errors.ts'
import { sharedService, type ServiceUser } from '../shared.ts'
import type { Omission } from '../workspace/contract.ts'
import type { Comparison, Content } from '../workspace/diff/contents.ts'
import { READERS_MAX, type DocumentText, type Format } from './formats.ts'
import type { Page, PageRequest } from './pages.ts'
import type { GitVersions, VersionsCompared } from './versions.ts'

const LIMITS = { heapMb: 450, jobMaxMs: 20_000 }
/** Someone who has saved a document is likely to save it again. Further readers are seldom needed twice. */
const KEEP_WARM_MS = { first: 120_000, others: 10_000 }

type OrWhyNot<Result> = Promise<Result | { omission: Omission }>

export interface Documents {
  read: (path: string, format: Format) => Promise<DocumentText>
  /** Some lines of a document's text, redacted. */
  page: (bytes: Uint8Array, format: Format, request: PageRequest) => OrWhyNot<Page>
  /** For tables that would hold up the workspace thread. */
  compareContents: (
    before: Content,
    after: Content,
    options: { path: string; maxChars: number | undefined },
  ) => Promise<Comparison>
  compareFiles: (
    path: string,
    format: Format,
    before: Uint8Array | null,
    after: Uint8Array | null,
  ) => Promise<Comparison>
  compareVersions: (versions: GitVersions, format: Format) => Promise<VersionsCompared>
}

export function createDocuments(): (user: ServiceUser) => Documents {
  return sharedService(({ scope, degrade }) => {
    const readers = Array.from({ length: READERS_MAX }, (_reader, index) => ({
      jobs: 0,
      run: childOnDemand<Documents>(scope, new URL('document-reader.js', import.meta.url), {
        ...LIMITS,
        keepWarmMs: KEEP_WARM_MS[index === 0 ? 'first' : 'others'],
        onProblem: (reason) => degrade('documents', reason),
      }),
    }))

    async function ask<Result>(
      job: (call: Call<Documents>) => Promise<Result | undefined>,
    ): OrWhyNot<Result> {
      const reader = readers.reduce((idlest, each) => (each.jobs < idlest.jobs ? each : idlest))
      reader.jobs++
      try {
        return (await reader.run(job)) ?? { omission: scope.closed ? 'unreadable' : 'too-complex' }
      } catch (error) {
        return { omission: codeOf(error) === HELPER_CRASHED ? 'reader-crashed' : 'no-reader' }
      } finally {
        reader.jobs--
      }
    }

    return {
      read: (...args) => ask((call) => call('read', ...args)),
      page: (...args) => ask((call) => call('page', ...args)),
      compareContents: (...args) => ask((call) => call('compareContents', ...args)),
      compareFiles: (...args) => ask((call) => call('compareFiles', ...args)),
      compareVersions: (...args) => ask((call) => call('compareVersions', ...args)),
    }
  })
}
