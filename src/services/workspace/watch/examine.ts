import type { Stats } from 'node:fs'
import { join } from 'node:path'
import { isSecretFile } from '../../../core/secrets/secret-files.ts'
import type { Format } from '../../documents/formats.ts'
import { isSameDocument } from '../../documents/traits.ts'
import type { Baseline, Baselines } from '../store/baselines.ts'
import type { Finding } from '../store/record.ts'
import { FOLDER, UNSEEN, type Reading, type Version } from '../store/version.ts'
import { entriesOf, identityOf, isMisnamed, statsOf } from './disk.ts'
import type { FolderWatches } from './folder-watches.ts'
import { hasSameSizeAndTime, isUnopened, readFile, stampOf, unopened } from './read.ts'
import type { Roots } from './roots.ts'
import type { Rules } from './rules.ts'
import type { ScanTask } from './scan-queue.ts'

/** An event comes at most this long after its change. A file's time that says otherwise is from another clock. */
const EVENT_LAG_MAX_MS = 2000
/** Above the usual delay of events, which is longest on macOS. */
const SAMPLE_LAG_MAX_MS = 300
/** File systems stamp with a clock that runs up to a tick behind. */
const CLOCK_TICK_MS = 10

export interface ExamineOptions {
  root: string
  baselines: Baselines
  roots: Roots
  rules: Rules
  watches: FolderWatches
  /** Whether a scan may still spend time on opening a file that is too large for a diff. */
  mayOpenLarge: (bytes: number) => boolean
  /** The identities of the secret files seen so far. */
  secretIds: Set<string>
}

/** A document that has to be parsed before there is a finding. */
export interface PendingDocument {
  format: Format
  stats: Stats
  complete: (reading: Reading) => Finding
}

export interface Examination {
  finding?: Finding
  document?: PendingDocument
  /** Paths to look at next. */
  children?: string[]
}

/** When a change was made. The file's own time is exact, where an event's depends on how busy we were. */
function timeOf(
  { span, arrivedAt = 0 }: ScanTask,
  stats: Stats | null,
): Pick<Finding, 'first' | 'last' | 'samples'> {
  const changed = Math.max(Math.floor(stats?.ctimeMs ?? Infinity), arrivedAt)
  if (!span)
    return { first: Math.min(changed, Date.now()), last: Math.min(changed + CLOCK_TICK_MS, Date.now()) }
  if (changed < span.first - EVENT_LAG_MAX_MS || changed > Date.now()) return span
  const last = Math.max(changed, Math.min(changed + CLOCK_TICK_MS, span.last))
  // We were busy, and the person has done something since, such as turning to another window.
  const lag = span.last - changed
  const samples = span.samples.map((each) => ({
    ...each,
    lateMs: each.lateMs + Math.max(span.last - last, 0),
    ...(lag > SAMPLE_LAG_MAX_MS && each.idleMs < lag && { window: undefined, terminalFolder: undefined }),
  }))
  return { first: Math.min(span.first, last), last, samples }
}

/** How to take a path that has no baseline. */
function firstSight(
  stats: Stats,
  task: ScanTask,
  adoptingSince: number | undefined,
): Pick<Finding, 'silent' | 'earlier'> {
  if (adoptingSince === undefined) return {}
  // Times in the future come from archives and from drives with another clock.
  const isRecent = (time: number): boolean => time >= adoptingSince && time <= Date.now() + 1
  if (isRecent(stats.birthtimeMs)) return {}
  return stats.isFile() && (task.isDirect || isRecent(stats.ctimeMs)) ? { earlier: UNSEEN } : { silent: true }
}

/** A document keeps its hash through a save by another program that changes nothing. */
function withKnownHash(reading: Reading, known: Version | undefined): Reading {
  const isSame =
    known?.traits && !known.omission && reading.traits && isSameDocument(known.traits, reading.traits)
  return isSame ? { ...reading, hash: known.hash } : reading
}

/**
 * A file has not changed if it was only fetched from the cloud, sent back there, locked by a program, found to be
 * secret, or read by a newer reader than that of format 1.
 */
function unlessOnlyAccessChanged(finding: Finding, baseline: Baseline | undefined, stats: Stats): Finding {
  const { reading } = finding
  if (!baseline || !reading || !hasSameSizeAndTime(baseline.stamp, stats)) return finding
  if (reading.omission === 'secret' && baseline.version.omission !== 'secret')
    return { ...finding, silent: true }
  if (isUnopened(reading)) return { ...finding, reading: baseline.version, silent: true }
  const isReadAnew = reading.traits !== undefined && !baseline.version.traits
  return isReadAnew || isUnopened(baseline.version) ? { ...finding, silent: true } : finding
}

/** Compares one path on disk with its baseline. Events are hints; only this decides what changed. */
export function examine(
  path: string,
  task: ScanTask,
  { root, baselines, roots, rules, watches, mayOpenLarge, secretIds }: ExamineOptions,
): Examination {
  const stats = statsOf(path)
  if (stats === undefined) return {}
  const baseline = baselines.get(path)
  const where = { path, stamp: '', ...timeOf(task, stats) }
  const formerChildren = baseline?.version.folder ? baselines.childrenOf(path) : []

  if (!stats && isMisnamed(path) && !rules.isSkipped(path, false)) {
    const silent = roots.adoptingSince(root) !== undefined
    return { finding: { ...where, reading: { hash: `misnamed ${path}`, omission: 'misnamed' }, silent } }
  }

  const isTracked = stats && (stats.isFile() || stats.isDirectory())
  if (!isTracked || rules.isSkipped(path, stats.isDirectory())) {
    watches.remove(path)
    return baseline
      ? { finding: { ...where, reading: null, silent: Boolean(isTracked) }, children: formerChildren }
      : {}
  }

  const id = identityOf(stats)
  const sight = baseline ? {} : firstSight(stats, task, roots.adoptingSince(root))
  if (stats.isDirectory()) {
    const isKnown = baseline?.version.folder === true && baseline.version.id === id
    if (isKnown && !task.descend) return {}
    // Watched before it is listed, so that nothing created in between is missed.
    watches.add(path, path === root)
    const listed = entriesOf(path).map(({ name }) => join(path, name))
    const finding = { ...where, reading: { ...FOLDER, id }, silent: path === root || sight.silent }
    return { ...(!isKnown && { finding }), children: [...new Set([...listed, ...formerChildren])] }
  }

  // A secret stays one under a new name.
  const isSecret = isSecretFile(path) || secretIds.has(id) || baseline?.version.omission === 'secret'
  if (isSecret) secretIds.add(id)
  const stamp = stampOf(stats)
  // Two saves within one tick of the file system's clock share a stamp, so an event always means a read.
  if (baseline?.stamp === stamp && !task.isDirect) return {}
  const complete = (reading: Reading): Finding =>
    unlessOnlyAccessChanged(
      { ...where, ...sight, stamp, reading: { ...withKnownHash(reading, baseline?.version), id } },
      baseline,
      stats,
    )
  const read = isSecret
    ? unopened(stats, 'secret')
    : readFile(path, stats, sight.silent ? mayOpenLarge : () => true)
  if (typeof read === 'string')
    return { document: { format: read, stats, complete }, children: formerChildren }
  return { ...(read && { finding: complete(read) }), children: formerChildren }
}
