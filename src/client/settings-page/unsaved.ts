// Settings that are typed but not yet taken. The person must see a refusal before its box goes out of sight.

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

const unsettled = (prefix = ''): Box[] =>
  [...boxes].flatMap(([name, { current }]) =>
    name.startsWith(prefix) && current.isUnsettled() ? current : [],
  )

/** The boxes of one feature, or all. False if a refusal has been brought into view. */
export async function settleAll(feature?: string): Promise<boolean> {
  const results = await Promise.all(unsettled(feature && `${feature}.`).map((box) => box.settle()))
  return !results.includes(false)
}

export function settleBeforeClosing(scope: Scope, page: Element): void {
  holdClosing(scope, page, {
    isNeeded: () => unsettled().length > 0,
    async mayClose() {
      const isSettled = await settleAll()
      await pause(0, scope.signal)
      return isSettled
    },
  })
}
