import { keepRecent } from '../../../core/runtime/lru.ts'
import { redact } from '../../../core/secrets/redact.ts'
import { isSourceFile } from '../../../core/secrets/secret-files.ts'
import { clipLines, cutDiff } from '../../../core/text/cut-diff.ts'
import type { Omission } from '../contract.ts'
import type { Texts } from '../store/texts.ts'
import type { Version } from '../store/version.ts'
import { diffOf } from './hunks.ts'
import { narrow, narrowForRedaction } from './long-lines.ts'

const DIFF_MAX_CHARS = 50_000
const DIFF_MAX_MS = 40
const COMPARISONS_KEPT = 200

export interface Comparison {
  diff?: string
  omission?: Omission
}

export interface CompareOptions {
  path: string
  /** Past it, a long diff is quick rather than short. */
  deadline: number
  /** Rewrites both texts first, to keep something from whoever reads the diff. */
  hide?: ((text: string) => string) | undefined
  /** In place of the usual limit, beyond which a diff is cut. */
  maxChars?: number | undefined
}

/** The redacted diff of two versions, or why there is none. */
export type Compare = (
  known: Version | null,
  current: Version,
  options: CompareOptions,
) => Promise<Comparison>

async function redacted(diff: string, { path, maxChars = DIFF_MAX_CHARS }: CompareOptions): Promise<string> {
  const cutTo = (text: string, chars: number): string =>
    cutDiff(clipLines(text, Math.floor(chars / 3)), (part) => part.length <= chars)
  const rough = cutTo(narrowForRedaction(diff), maxChars * 2)
  return cutTo(narrow(await redact(rough, { isCode: isSourceFile(path) })), maxChars)
}

export function createComparer(texts: Texts): Compare {
  const comparisons = new Map<string, Promise<Comparison>>()

  const compare: Compare = async (known, current, options) => {
    // A secret stays one under a new name.
    if (known?.omission === 'secret') return { omission: 'secret' }
    const [before, after] = [
      texts.textOf(known?.basis ? { hash: known.basis } : known),
      texts.textOf(current),
    ]
    if (after === undefined) return { omission: current.omission ?? 'no-room' }
    if (before === undefined)
      return { omission: known?.omission === 'entangled' ? 'entangled' : 'no-earlier-text' }
    if (before === after) return known && !known.basis ? { omission: 'only-secrets' } : {}
    const { hide = (text: string) => text, deadline } = options
    // The stored texts were masked whole, which catches a key whose middle alone is in a hunk.
    const diff = diffOf(hide(before), hide(after), Math.min(DIFF_MAX_MS, deadline - Date.now()))
    return diff === '' ? { omission: 'dropped' } : { diff: await redacted(diff, options) }
  }

  return (known, current, options) => {
    if (options.hide || options.maxChars) return compare(known, current, options)
    const key = `${known?.hash} ${current.hash} ${options.path}`
    const comparison = comparisons.get(key) ?? compare(known, current, options)
    if (Date.now() < options.deadline) keepRecent(comparisons, key, comparison, COMPARISONS_KEPT)
    return comparison
  }
}
