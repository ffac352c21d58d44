import { isWithin } from '../../../core/storage/paths.ts'
import type { Outside, Verdict } from '../../../services/workspace/authorship/verdict.ts'
import type { WorkspaceListener } from '../../../services/workspace/consumer.ts'
import { rebase } from '../../../services/workspace/diff/rebase.ts'
import { shapeOf, type Shape } from '../../../services/workspace/diff/shape.ts'
import type { FileChange } from '../../../services/workspace/store/record.ts'
import type { Texts } from '../../../services/workspace/store/texts.ts'
import { readingOfText, type Version } from '../../../services/workspace/store/version.ts'
import type { Binding, TrailPlan } from '../protocol.ts'
import { burstOfGit } from './bursts.ts'
import {
  areOfOneKind,
  combine,
  follows,
  isUndone,
  joinChanges,
  type Change,
  type StoredChange,
} from './changes.ts'
import type { Dropped } from './dropped.ts'
import type { PendingStore } from './store.ts'

/** The journal's place among the sessions. It records only changes that no agent is known to have made. */
export const JOURNAL = ''

/** With more changes than this waiting for one path, two of them become one. */
const CHANGES_KEPT = 4

interface RecordOptions {
  pending: PendingStore
  dropped: Dropped
  texts: Texts
  plan: () => TrailPlan
}

/** Adds what happens to what each session that watches the place has pending. */
export function recordPending({ pending, dropped, texts, plan }: RecordOptions): WorkspaceListener {
  /** Files with a change waiting that vanished in the background, and may turn up under another name. */
  const carriedOff = new Set<string>()

  function* verdicts(
    concerns: (binding: Binding) => boolean,
    at: number,
    verdictFor: FileChange['verdictFor'],
  ): Generator<[string, Verdict]> {
    const { bindings, humanWindowMs } = plan()
    const watchers = bindings.filter(concerns)
    for (const { session } of watchers.filter(({ since }) => at >= since))
      yield [session, verdictFor({ isOwn: (actor) => actor === session, humanWindowMs })]
    if (watchers.length > 0) yield [JOURNAL, verdictFor({ isOwn: () => true, humanWindowMs })]
  }

  function shapeBetween(known: Version | null, current: Version | null): Shape | undefined {
    const [before, after] = known && current && !current.traits ? [known, current].map(texts.textOf) : []
    return before === undefined || after === undefined ? undefined : shapeOf(before, after)
  }

  /** What is left of an outside change after the agent has written the same file. */
  function afterOwnWrite(outside: StoredChange, written: Version): StoredChange | undefined {
    if (!outside.current || written.folder) return undefined
    // A script that writes a document may change every line of our text of it.
    if (outside.current.traits) return outside
    const [known, before, after] = [outside.known, outside.current, written].map(texts.textOf)
    const text =
      known === undefined || before === undefined || after === undefined
        ? undefined
        : rebase(known, before, after)
    if (text === undefined)
      return { ...outside, known: { hash: 'entangled', omission: 'entangled' }, current: written }
    if (text === after) return undefined
    const left = {
      ...outside,
      known: texts.keep(readingOfText(text), outside.path, 'changed'),
      current: written,
    }
    return isUndone(left, left) ? undefined : left
  }

  function addOwn(session: string, change: Change): void {
    const earlier = pending.at(session, change.path)
    const outside = (pending.hasOpenOffer(session) ? earlier : joinChanges(earlier, areOfOneKind)).at(-1)
    // After a deletion the edit stays, since the agent may only have moved the file.
    if (!outside || outside.cause || !change.current || !follows(change, outside)) return
    const left = afterOwnWrite(outside, change.current)
    if (left) pending.replace(left)
    else pending.remove(outside.rows)
  }

  function addOutside(session: string, { kind: _kind, ...origin }: Outside, found: Change): void {
    const change = { ...found, ...origin, cause: found.operation ? 'git' : origin.cause } satisfies Change
    const earlier = pending.at(session, change.path)
    if (origin.cause) {
      const key = `${session} ${change.link?.id}`
      if (!change.current && earlier.some(({ cause }) => !cause)) carriedOff.add(key)
      if (change.current && carriedOff.delete(key)) change.cause = undefined
      change.isSeen = pending.hasSeen(session, change.path) || undefined
    }
    pending.add(session, change)
    if (earlier.length < CHANGES_KEPT || pending.hasOpenOffer(session)) return
    // The first stays as it is for longest, since it may be part of a batch.
    const pairs = earlier.flatMap((each, index) =>
      earlier[index - 1] ? [[earlier[index - 1], each] as [StoredChange, StoredChange]] : [],
    )
    const pair =
      pairs.findLast(([first, second]) => follows(second, first) && areOfOneKind(first, second)) ?? pairs[0]
    if (pair) pending.replace(combine(...pair))
  }

  const holds =
    (path: string) =>
    ({ roots }: Binding): boolean =>
      roots.some((root) => isWithin(root, path))

  return {
    onChange({ path, known, current, first, last, operation, verdictFor }) {
      const change: Change = {
        path,
        known,
        current,
        link: current ?? known,
        since: first,
        at: last,
        operation,
        author: 'unknown',
      }
      let isShaped = operation !== undefined
      for (const [session, verdict] of verdicts(holds(path), last, verdictFor)) {
        dropped.follow(session, change)
        if (verdict.kind === 'own') addOwn(session, change)
        else {
          if (!isShaped) change.shape = shapeBetween(known, current)
          isShaped = true
          addOutside(session, verdict, change)
        }
      }
    },
    onOperation(operation, verdictFor) {
      const { repository, at } = operation
      const overlaps = ({ roots }: Binding): boolean =>
        roots.some((root) => isWithin(root, repository) || isWithin(repository, root))
      for (const [session, verdict] of verdicts(overlaps, at, verdictFor))
        if (verdict.kind === 'outside') pending.add(session, burstOfGit(operation, verdict.author))
    },
    onOutput(path, isMuted) {
      const at = Date.now()
      for (const [session] of verdicts(holds(path), at, () => ({ kind: 'own' }))) {
        for (const change of pending.at(session, path)) {
          if (change.cause === 'muted') pending.remove(change.rows)
          else if (change.author === 'user' && !change.isTyped)
            pending.replace({ ...change, author: 'unknown' })
        }
        const file = { hash: 'muted' }
        if (isMuted)
          pending.add(session, {
            path,
            known: file,
            current: file,
            link: null,
            since: at,
            at,
            author: 'unknown',
            cause: 'muted',
          })
      }
    },
  }
}
