// Settings that are typed but not yet taken. The person must see a refusal before the dialog closes.

import { pause, type Scope } from '../../core/runtime/scope.ts'
import { holdClosing } from '../dsh/dialogs.ts'

export interface Box {
  /** True while it holds text that is neither saved nor refused before the person's eyes. */
  isUnsettled: () => boolean
  /** Saves it, or brings its refusal into view. Resolves to whether it was taken. */
  settle: () => Promise<boolean>
}

export const boxes = new Set<Box>()

export function settleBeforeClosing(scope: Scope, page: Element): void {
  const unsettled = (): Box[] => [...boxes].filter((box) => box.isUnsettled())
  holdClosing(scope, page, {
    isNeeded: () => unsettled().length > 0,
    async mayClose() {
      const results = await Promise.all(unsettled().map((box) => box.settle()))
      await pause(0, scope.signal)
      return !results.includes(false)
    },
  })
}
