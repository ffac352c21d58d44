// Settings that are typed but not yet taken. The person must see a refusal before the dialog closes.

import { useEffect, useRef } from 'react'
import { pause, type Scope } from '../../core/runtime/scope.ts'
import { holdClosing } from '../dsh/dialogs.ts'

export interface Box {
  /** True while it holds text that is neither saved nor refused before the person's eyes. */
  isUnsettled: () => boolean
  /** Saves it, or brings its refusal into view. Resolves to whether it was taken. */
  settle: () => Promise<boolean>
}

const boxes = new Map<string, { current: Box }>()

/** `name` is the setting's full key. */
export function useBox(name: string, box: Box): void {
  const latest = useRef(box)
  useEffect(() => void (latest.current = box))
  useEffect(() => {
    boxes.set(name, latest)
    return () => void boxes.delete(name)
  }, [name])
}

export const settleBox = async (name: string): Promise<unknown> => boxes.get(name)?.current.settle()

export function settleBeforeClosing(scope: Scope, page: Element): void {
  const unsettled = (): Box[] =>
    [...boxes.values()].map(({ current }) => current).filter((box) => box.isUnsettled())
  holdClosing(scope, page, {
    isNeeded: () => unsettled().length > 0,
    async mayClose() {
      const results = await Promise.all(unsettled().map((box) => box.settle()))
      await pause(0, scope.signal)
      return !results.includes(false)
    },
  })
}
