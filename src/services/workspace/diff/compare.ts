import { keepRecent } from '../../../core/runtime/lru.ts'
import { within } from '../../../core/runtime/scope.ts'
import type { Documents } from '../../documents/index.ts'
import type { Texts } from '../store/texts.ts'
import type { Version } from '../store/version.ts'
import { compareContents, isTable, type CompareOptions, type Comparison } from './contents.ts'

const COMPARISONS_KEPT = 200
/** Larger tables are compared in a helper process, and are waited for only so long. */
const [TABLE_MAX_CHARS, TABLE_WAIT_MS] = [300_000, 1000]

interface Options extends CompareOptions {
  /** Rewrites both texts first, to keep something from whoever reads the diff. */
  hide?: ((text: string) => string) | undefined
}

/** The redacted diff of two versions, or why there is none. Undefined while it is in the making, unless `maxChars` is set. */
export type Compare = (
  known: Version | null,
  current: Version,
  options: Options,
) => Promise<Comparison | undefined>

interface ComparerOptions {
  compareAside: Documents['compareContents']
  /** A comparison that was given up on is ready. */
  onLate: () => void
}

export function createComparer(texts: Texts, { compareAside, onLate }: ComparerOptions): Compare {
  const comparisons = new Map<string, Promise<Comparison | undefined>>()

  async function compare(known: Version | null, current: Version, options: Options): Promise<Comparison> {
    // A secret stays one under a new name.
    if (known?.omission === 'secret') return { omission: 'secret' }
    const [earlier, later] = [
      texts.textOf(known?.basis ? { hash: known.basis } : known),
      texts.textOf(current),
    ]
    if (later === undefined) return { omission: current.omission ?? 'no-room' }
    if (earlier === undefined)
      return { omission: known?.omission === 'entangled' ? 'entangled' : 'no-earlier-text' }
    if (known ? known.basis === current.hash : later === '') return {}
    const { hide = (text: string) => text, path, maxChars } = options
    const [before, after] = [
      { text: hide(earlier), traits: known?.traits },
      { text: hide(later), traits: current.traits },
    ]
    const comparison = await (isTable(path) && earlier.length + later.length > TABLE_MAX_CHARS
      ? compareAside(before, after, { path, maxChars })
      : compareContents(before, after, options))
    const hasOtherText = known?.traits ? known.traits.content !== current.traits?.content : earlier !== later
    return options.hide && hasOtherText && !comparison.diff ? { omission: 'dropped' } : comparison
  }

  return (known, current, options) => {
    if (options.hide || options.maxChars) return compare(known, current, options)
    const key = `${known?.hash} ${current.hash} ${options.path}`

    async function unlessLate(whole: Promise<Comparison>): Promise<Comparison | undefined> {
      const early = await within(TABLE_WAIT_MS, whole)
      if (!early)
        void whole.then(() => (keepRecent(comparisons, key, whole, COMPARISONS_KEPT), onLate()), onLate)
      return early
    }

    const isTabular = isTable(options.path)
    const comparison =
      comparisons.get(key) ??
      (isTabular ? unlessLate(compare(known, current, options)) : compare(known, current, options))
    if (isTabular || Date.now() < options.deadline) keepRecent(comparisons, key, comparison, COMPARISONS_KEPT)
    return comparison
  }
}
