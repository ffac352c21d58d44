// From what the scanners find to changes with an author: git's are told apart, and a program's output is muted.

import type { Database } from '../../core/storage/database.ts'
import type { Commands } from './authorship/commands.ts'
import { createInputLog, evidenceIn, type EventSample, type Evidence } from './authorship/evidence.ts'
import { judge, judgeGit, type Circumstances } from './authorship/verdict.ts'
import type { GitOperation } from './contract.ts'
import type { Git } from './git/index.ts'
import type { FileChange, Finding, Recorder } from './store/record.ts'
import { EMPTY_HASH } from './store/version.ts'
import type { Muting } from './watch/muting.ts'
import type { WatchedRoot } from './watch/requests.ts'

/** Git's last write comes a moment before its command ends, by a clock that runs a tick behind. */
const GIT_SLACK_MS = 20

interface FindingOptions {
  database: Database
  recorder: Recorder
  commands: Commands
  git: Git
  muting: Muting
  rootOf: (path: string) => WatchedRoot | undefined
}

export function verdictOnGit(commands: Commands, { actions, at }: GitOperation): FileChange['verdictFor'] {
  const running = commands.between(at, at + GIT_SLACK_MS)
  return (viewpoint) => judgeGit(actions, running, viewpoint)
}

/** Returns the function that records findings, and says whether anything changed. */
export function recordFindings({
  database,
  recorder,
  commands,
  git,
  muting,
  rootOf,
}: FindingOptions): (findings: Finding[]) => boolean {
  const inputs = createInputLog()

  function circumstancesOf(finding: Finding, isKnown: boolean): Circumstances {
    const { path, reading, first, last, samples = [] } = finding
    const root = rootOf(path)?.path ?? path
    const subject = { path, root, effect: !reading ? 'deleted' : isKnown ? 'modified' : 'created' } as const
    function unspentEvidenceIn(some: EventSample[]): Evidence | undefined {
      const evidence = evidenceIn(some, subject)
      // One input may well delete or move many files.
      return evidence && reading && !reading.folder && inputs.isSpent(evidence, finding)
        ? undefined
        : evidence
    }
    return {
      ...subject,
      first,
      last,
      samples,
      evidence: unspentEvidenceIn(samples),
      inHand: samples.map((sample) => unspentEvidenceIn([sample])).findLast((each) => each?.kind === 'file'),
      commands: commands
        .between(first, last)
        .filter(({ canWrite, names }) => canWrite(path, root) || names(path, subject.effect)),
      lingering: commands.lingeringAt(first),
    }
  }

  function recordOutside(finding: Finding): boolean {
    const { path, reading, operation, earlier } = finding
    if (operation) return recorder.record(finding, verdictOnGit(commands, operation))
    const found = circumstancesOf(finding, (recorder.baselines.get(path) ?? earlier) !== undefined)
    const treatment = muting.review(finding, { evidence: found.evidence, command: found.commands[0]?.id })
    if (treatment === 'skip') return false
    const change = treatment === 'output' ? { ...found, evidence: undefined, inHand: undefined } : found
    // A file that is empty or half-written has the rest of its save to come.
    const isWhole =
      reading && !reading.folder && reading.hash !== EMPTY_HASH && reading.omission !== 'damaged'
    if (change.evidence && isWhole) inputs.spend(finding)
    return recorder.record(finding, (viewpoint) => judge(change, viewpoint))
  }

  function recordOne(finding: Finding): boolean {
    if (!recorder.isNews(finding)) return recorder.record(finding)
    const repository = rootOf(finding.path)?.rules.repositoryOf(finding.path)
    return (repository ? git.explain(finding, repository) : [finding]).map(recordOutside).includes(true)
  }

  return (findings) =>
    findings.length > 0 && database.transaction(() => findings.map(recordOne).includes(true))
}
