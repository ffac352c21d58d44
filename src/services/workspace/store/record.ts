import type { Database } from '../../../core/storage/database.ts'
import type { EventSample } from '../authorship/evidence.ts'
import type { Verdict, Viewpoint } from '../authorship/verdict.ts'
import type { GitOperation } from '../contract.ts'
import { createBaselines, type Baselines } from './baselines.ts'
import { createTexts, type Texts } from './texts.ts'
import type { Reading, Version } from './version.ts'

/** What was found at a path. */
export interface Finding {
  path: string
  stamp: string
  /** Null when nothing is there. */
  reading: Reading | null
  /** Between these times it changed. */
  first: number
  last: number
  /** A scan has none. */
  samples?: EventSample[]
  /** Take it as it is and tell no one: it has only just come into view, or gone out of it. */
  silent?: boolean | undefined
  /** What to compare with when the path has no baseline. */
  earlier?: Version
  /** Set when git made it. */
  operation?: GitOperation | undefined
}

/** How a path differs from its baseline. Null means that nothing is there. */
export interface FileChange {
  path: string
  known: Version | null
  current: Version | null
  /** Between these times it changed. */
  first: number
  last: number
  operation?: GitOperation | undefined
  verdictFor: (viewpoint: Viewpoint) => Verdict
}

/** Turns findings into baselines and changes. */
export interface Recorder {
  baselines: Baselines
  texts: Texts
  /** Whether recording it would be a change to tell of. */
  isNews: (finding: Finding) => boolean
  /** Returns whether anything changed. Without `verdictFor`, no one is told. */
  record: (finding: Finding, verdictFor?: FileChange['verdictFor']) => boolean
}

const PASSING_FAULTS = ['damaged', 'unreadable']

export function createRecorder(database: Database, onChange: (change: FileChange) => void): Recorder {
  const baselines = createBaselines(database)
  const texts = createTexts(database)

  function versionOf({ path, reading, silent }: Finding, known: Version | null): Version | null {
    const version = reading && texts.keep(reading, path, silent ? 'adopted' : 'changed')
    const basis = known?.omission ? known.basis : known?.hash
    return version && basis && PASSING_FAULTS.includes(version.omission ?? '')
      ? { ...version, basis, traits: known?.traits }
      : version
  }

  const knownAt = ({ path, earlier }: Finding): Version | null =>
    baselines.get(path)?.version ?? earlier ?? null

  return {
    baselines,
    texts,
    isNews: (finding) => !finding.silent && knownAt(finding)?.hash !== finding.reading?.hash,
    record: (finding, verdictFor) =>
      database.transaction(() => {
        const { path, stamp, first, last, silent, operation } = finding
        const known = knownAt(finding)
        const current = versionOf(finding, known)
        baselines.set(path, current && { stamp, version: current })
        if (silent || !verdictFor || known?.hash === current?.hash) return false
        onChange({ path, known, current, first, last, operation, verdictFor })
        return true
      }),
  }
}
