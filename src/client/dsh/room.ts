// How much room dsh leaves between the conversation and its composer.

import { useLayoutEffect, type RefObject } from 'react'
import { createValue } from '../value.ts'

const CONVERSATION_SHARE = 1 / 3
/** One line always shows, even where dsh's own strips and a long draft leave no room. */
const LINE_PX = 36

export interface Room {
  /** The height for all of our strips, and for the one that is open. */
  all: number
  open: number
  /** What floats stays above this, and within this height. */
  floor: number
  floating: number
}

export const room = createValue<Room | undefined>(undefined)

function measure(dock: Element, seat: Element, scroller: Element): Room {
  const heightOf = (element: Element | null): number => element?.getBoundingClientRect().height ?? 0
  // A new session has its composer in the middle, and no conversation.
  const isBlank = dock.closest('[data-phase=hero]') !== null
  const share = isBlank ? 0 : innerHeight * CONVERSATION_SHARE
  const spare = heightOf(scroller) - heightOf(seat) - share
  const hidden = dock.scrollHeight - dock.clientHeight
  const bounded = (height: number): number => Math.max(LINE_PX, Math.floor(height))
  const floor = Math.floor((isBlank ? dock : seat).getBoundingClientRect().top)
  return {
    all: bounded(spare + heightOf(dock)),
    open: bounded(spare + heightOf(dock.querySelector('.tandem-open:not([data-floating=true])')) - hidden),
    floor,
    floating: bounded(Math.min(floor, floor - scroller.getBoundingClientRect().top - share)),
  }
}

/** Keeps `room` current, from the element that holds our strips. */
export function useRoomFrom(element: RefObject<Element>): void {
  useLayoutEffect(() => {
    const dock = element.current
    const [seat, scroller] = ['[data-composer-seat]', '[data-conversation-scroll]'].map((each) =>
      dock?.closest(each),
    )
    if (!dock || !seat || !scroller) return undefined
    let frame = 0
    // Not in the observer's own call, where a change of size counts as a loop.
    function update(): void {
      cancelAnimationFrame(frame)
      frame = requestAnimationFrame(() => {
        const next = dock && seat && scroller ? measure(dock, seat, scroller) : undefined
        if (JSON.stringify(next) !== JSON.stringify(room.get())) room.set(next)
      })
    }
    const [sizes, parts] = [new ResizeObserver(update), new MutationObserver(update)]
    for (const each of [dock, seat, scroller]) sizes.observe(each)
    parts.observe(dock, { subtree: true, attributeFilter: ['class', 'aria-expanded'] })
    return () => {
      cancelAnimationFrame(frame)
      for (const observer of [sizes, parts]) observer.disconnect()
    }
  }, [element])
}
