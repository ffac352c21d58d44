import type { Scope } from '../../core/runtime/scope.ts'
import type { Pet } from '../../host/index.ts'
import type { Bubble } from './contract.ts'
import { durationOf } from './speakable.ts'

/** The pet looks for a new bubble once a second. */
const RENEW_EARLY_MS = 1500
/** How long the pet shows the answer to its own question. */
const ANSWER_SHOWN_MS = 10_000

/** One bubble at a time, in the pet or else in the whale. */
export interface Voice {
  /** Says these now, in place of anything else. With `isBegun`, the pet is showing the first by itself. */
  answer: (bubbles: string[], isBegun?: boolean) => void
  /** Says these after the rest. Of remarks that have to wait, only the newest is kept. */
  remark: (bubbles: string[]) => void
  /** Says these after the rest, and before any remark. */
  add: (bubbles: string[]) => void
  next: () => void
  isSpeaking: () => boolean
  whaleBubble: () => Bubble | undefined
}

export function createVoice(scope: Scope, pet: Pick<Pet, 'say'>, onChange: () => void): Voice {
  let [queue, waitingRemark]: [string[], string[]] = [[], []]
  let current: { text: string; isInWhale: boolean; timers: (() => void)[] } | undefined

  async function show(text: string, isBegun: boolean): Promise<void> {
    const duration = durationOf(text)
    const own = { text, isInWhale: false, timers: [scope.after(duration, next)] }
    current = own
    const shownMs = isBegun ? ANSWER_SHOWN_MS : await pet.say(text, duration)
    if (current !== own) return
    own.isInWhale = shownMs === undefined
    onChange()
    // A pet whose bubbles have a fixed time is told again until ours is up.
    const step = (shownMs ?? duration) - RENEW_EARLY_MS
    for (let at = duration - (shownMs ?? duration); at > RENEW_EARLY_MS; at -= step) {
      const left = duration - at
      own.timers.push(scope.after(at, () => pet.say(text, left)))
    }
  }

  function next(isBegun = false): void {
    for (const cancel of current?.timers ?? []) cancel()
    current = undefined
    if (queue.length === 0) [queue, waitingRemark] = [waitingRemark, []]
    const text = queue.shift()
    if (text === undefined) onChange()
    else scope.run(() => show(text, isBegun))
  }

  return {
    next: () => next(),
    isSpeaking: () => current !== undefined,
    answer(bubbles, isBegun) {
      ;[queue, waitingRemark] = [[...bubbles], []]
      next(isBegun)
    },
    add(bubbles) {
      queue.push(...bubbles)
      if (!current) next()
    },
    remark(bubbles) {
      waitingRemark = [...bubbles]
      if (!current) next()
    },
    whaleBubble: () =>
      current?.isInWhale
        ? { text: current.text, hasMore: queue.length + waitingRemark.length > 0 }
        : undefined,
  }
}
