import { useRef, type DOMAttributes, type RefObject } from 'react'
import { createValue } from '../../../client/value.ts'

const STORAGE_KEY = 'tandem.lens'
/** A shorter move is a click with an unsteady hand. */
const DRAG_MIN_PX = 5
const KEY_STEP_PX = 24
const KEY_MOVES: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
}

interface Placement {
  /** Undefined until the person has chosen. */
  collapsed: boolean | undefined
  /** Undefined while docked. `x` is where it was held: at `hold`, from 0 to 1, along its width. */
  at: { x: number; y: number; hold: number } | undefined
}

function remembered(): Placement {
  try {
    const { collapsed, at } = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}') as Partial<Placement>
    return {
      collapsed: typeof collapsed === 'boolean' ? collapsed : undefined,
      at: at && [at.x, at.y, at.hold].every(Number.isFinite) ? at : undefined,
    }
  } catch {
    // Storage is blocked, or holds something else under our key.
    return { collapsed: undefined, at: undefined }
  }
}

/** Kept by the browser, since it depends on the window. */
export const placement = createValue(remembered())

export const startsCollapsed = createValue(false)

export function place(change: Partial<Placement>): void {
  placement.set({ ...placement.get(), ...change })
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(placement.get()))
  } catch {
    // Storage is blocked or full. The place then lasts until the page is closed.
  }
}

/** A CSS `translate` that keeps the whole panel inside the window, above `floor` and clear of dsh's right pane, whatever their sizes. */
export const translationTo = ({ x, y, hold }: NonNullable<Placement['at']>, floor: number): string =>
  `clamp(0px, ${x}px - ${hold * 100}%, 100vw - var(--tandem-pane-width, 0px) - 100%) clamp(0px, ${y}px, ${floor}px - 100%)`

const isOnControl = (target: EventTarget): boolean =>
  target instanceof Element && target.closest('button:not([data-grip])') !== null

type Handlers = DOMAttributes<HTMLElement>

/** What moves `panel`: the handlers for its title bar, and those for the grip that stands in for a mouse. */
export function useMoving(panel: RefObject<HTMLElement>): { titleBar: Handlers; grip: Handlers } {
  const drag = useRef<{ x: number; y: number; hold: number; top: number; hasMoved: boolean }>()
  const dock = (): void => place({ at: undefined })

  return {
    titleBar: {
      onPointerDown({ button, target, currentTarget, pointerId, clientX: x, clientY: y }) {
        const box = panel.current?.getBoundingClientRect()
        if (button !== 0 || !box || isOnControl(target)) return
        drag.current = { x, y, hold: (x - box.left) / box.width, top: box.top, hasMoved: false }
        currentTarget.setPointerCapture(pointerId)
      },
      onPointerMove({ clientX: x, clientY: y }) {
        const from = drag.current
        if (!from) return
        from.hasMoved ||= Math.hypot(x - from.x, y - from.y) >= DRAG_MIN_PX
        if (from.hasMoved) place({ at: { x, y: from.top + y - from.y, hold: from.hold } })
      },
      onLostPointerCapture: () => void (drag.current = undefined),
      onDoubleClick: ({ target }) => isOnControl(target) || dock(),
    },
    grip: {
      onKeyDown(event) {
        const [move, box] = [KEY_MOVES[event.key], panel.current?.getBoundingClientRect()]
        if (!move || !box) return
        event.preventDefault()
        place({ at: { x: box.left + move[0] * KEY_STEP_PX, y: box.top + move[1] * KEY_STEP_PX, hold: 0 } })
      },
      // Only the keyboard clicks with a count of 0.
      onClick: ({ detail }) => detail === 0 && dock(),
    },
  }
}
