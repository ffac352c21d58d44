// A file that keeps changing is a program's output. It is named once, and then no longer read.

import { keepRecent } from '../../../core/runtime/lru.ts'
import type { Database } from '../../../core/storage/database.ts'
import type { Evidence } from '../authorship/evidence.ts'
import type { Finding } from '../store/record.ts'
import { hashOf } from '../store/version.ts'
import { sizeIn } from './read.ts'

const LOG_NAME = /\.(?:log|out|err|pid|db|sqlite3?)(?:-wal|-shm|-journal)?$/i
const [HISTORY_MS, HISTORY_CHANGES, HISTORIES_KEPT] = [600_000, 20, 5000]
/** A change after this long without one is looked at, in case the person made it. */
const PAUSE_MS = 5000
/** A file that was muted for its pace alone is told again after this long without a change, or three of its usual gaps. */
const RELEASE_MS = 10_000
/** A file that keeps being added to within this time is not taken for the person's on weak evidence. */
const GROWING_MS = 15_000

interface Change {
  at: number
  bytes: number
  /** It only added whole lines. */
  isAppend: boolean
}

interface History {
  /** When it last changed. */
  at: number
  hadEvidence: boolean
  changes: Change[]
  text: { hash: string; length: number } | undefined
  command: string | undefined
}

/** `log` lasts until the person saves the file, and `pace` until it rests. One that they have `unmuted` is only read less often. */
type State = 'log' | 'pace' | 'unmuted'

export interface Circumstances {
  evidence: Evidence | undefined
  /** The id of an agent's command that may have written it. */
  command: string | undefined
}

export interface Muting {
  /** Takes note of an event, and says whether to pass over it. */
  isMuted: (path: string) => boolean
  /** What to do with a change: nothing, record it, or record it as one that the person did not make. */
  review: (finding: Finding, circumstances: Circumstances) => 'skip' | 'record' | 'output'
  /** The person has sent a message, so the last change of each file may well have been theirs. */
  notePrompt: () => void
  unmute: (path: string) => boolean
  muted: () => string[]
  /** Ends what has run out, and returns the files that are due to be read. */
  due: () => string[]
}

/** Faster, steadier or heavier than a person saves. */
function isMachinePace(changes: Change[], now: number): boolean {
  const within = (ms: number): Change[] => changes.filter(({ at }) => now - at <= ms)
  const spanOf = (some: Change[]): number => now - (some[0]?.at ?? now)
  const [recent, heavy, last] = [within(30_000), within(5000), changes.slice(-7)]
  const gaps = last.slice(1).map(({ at }, index) => at - (last[index]?.at ?? 0))
  const isSteady = gaps.length === 6 && spanOf(last) >= 5000 && Math.max(...gaps) <= Math.min(...gaps) * 1.25
  const isFast = recent.length >= HISTORY_CHANGES || recent.filter(({ isAppend }) => isAppend).length >= 12
  const isHeavy = heavy.length >= 3 && heavy.reduce((sum, { bytes }) => sum + bytes, 0) >= 4_000_000
  const isGrowing =
    last.length === 7 &&
    last.slice(1).every(({ isAppend }) => isAppend) &&
    spanOf(last) >= 5000 &&
    spanOf(last) <= 60_000
  return isSteady || isGrowing || isHeavy || (isFast && spanOf(recent) >= 2000)
}

/** `onOutput` hears when a file turns out to be a program's, when it is muted, and when that ends. */
export function createMuting(database: Database, onOutput: (path: string, isMuted: boolean) => void): Muting {
  const histories = new Map<string, History>()
  const events = new Map<string, { at: number; isPassedOver: boolean; followsPause: boolean; gap: number }>()
  const readStates = (): Map<string, State> =>
    new Map(
      database
        .all<{ path: string; state: State }>('SELECT * FROM muted')
        .map(({ path, state }) => [path, state]),
    )
  let states = readStates()
  const startedAt = Date.now()

  function set(path: string, state: State | undefined): void {
    database.transaction(() => {
      if (state) database.run('INSERT OR REPLACE INTO muted VALUES (?, ?)', path, state)
      else database.run('DELETE FROM muted WHERE path = ?', path)
      onOutput(path, state === 'log' || state === 'pace')
    })
    states = readStates()
    histories.delete(path)
  }

  function remember(
    { path, reading, stamp, last }: Finding,
    { command, evidence }: Circumstances,
  ): { changes: Change[]; isAppend: boolean } {
    const [earlier, text] = [histories.get(path), reading?.text]
    const isAppend =
      text === undefined ||
      (earlier?.text !== undefined && hashOf(text.slice(0, earlier.text.length)) === earlier.text.hash)
    const changes = earlier?.changes.filter(({ at }) => last - at < HISTORY_MS) ?? []
    // Each of the agent's commands may write a file once.
    if (command === undefined || command === earlier?.command)
      changes.push({ at: last, bytes: sizeIn(stamp), isAppend })
    // The first is kept, since it shows for how long this has gone on.
    if (changes.length > HISTORY_CHANGES * 10) changes.splice(1, 1)
    const known = reading && text !== undefined ? { hash: reading.hash, length: text.length } : undefined
    keepRecent(
      histories,
      path,
      { at: last, hadEvidence: evidence !== undefined, changes, text: known, command },
      HISTORIES_KEPT,
    )
    return { changes, isAppend }
  }

  return {
    isMuted(path) {
      if (!states.has(path)) return false
      const [earlier, at] = [events.get(path), Date.now()]
      const gap = at - (earlier?.at ?? 0)
      // The several events of one save count as one.
      if (earlier && gap < 100 && earlier.followsPause) return false
      const followsPause = gap > PAUSE_MS
      events.set(path, { at, followsPause, isPassedOver: !followsPause, gap: earlier ? gap : 0 })
      return !followsPause
    },
    review(finding, { evidence, command }) {
      const { path, reading, last } = finding
      const [state, isLog] = [states.get(path), LOG_NAME.test(path)]
      if (!reading || reading.folder) return 'record'
      const { at: earlierAt = -Infinity, hadEvidence } = histories.get(path) ?? {}
      const { changes, isAppend } = remember(finding, { evidence, command })
      if (evidence?.kind === 'file' && !(isLog && isAppend) && (!state || events.get(path)?.followsPause)) {
        if (state && state !== 'unmuted') set(path, undefined)
        histories.delete(path)
        return 'record'
      }
      if (state) return state === 'unmuted' ? 'output' : 'skip'
      const isLogging = isLog && changes.length >= 2 && (isAppend || last - earlierAt < PAUSE_MS)
      if (!isLogging && !isMachinePace(changes, last)) {
        const isRepeated = changes.length > 2 || (hadEvidence && evidence !== undefined)
        const keepsGrowing =
          isRepeated && isAppend && reading.text !== undefined && last - earlierAt < GROWING_MS
        if (keepsGrowing) onOutput(path, false)
        return isLog || keepsGrowing ? 'output' : 'record'
      }
      events.set(path, {
        at: Date.now(),
        followsPause: false,
        isPassedOver: true,
        gap: last - (changes.at(-2)?.at ?? last),
      })
      set(path, isLogging ? 'log' : 'pace')
      return 'skip'
    },
    notePrompt() {
      for (const [path, { changes }] of histories) if (!LOG_NAME.test(path)) changes.pop()
    },
    unmute(path) {
      const state = readStates().get(path)
      if (state === undefined || state === 'unmuted') return false
      set(path, 'unmuted')
      return true
    },
    muted: () => [...readStates()].flatMap(([path, state]) => (state === 'unmuted' ? [] : path)),
    due() {
      // Another host on this home may have unmuted a file.
      states = readStates()
      return [...states].flatMap(([path, state]) => {
        const event = events.get(path) ?? { at: startedAt, gap: 0, isPassedOver: false }
        const hasRested = state === 'pace' && Date.now() - event.at > Math.max(RELEASE_MS, event.gap * 3)
        if (hasRested) set(path, undefined)
        else if (state !== 'unmuted' || !event.isPassedOver) return []
        event.isPassedOver = false
        return path
      })
    },
  }
}
