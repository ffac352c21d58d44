import { useEffect, useRef } from 'react'
import { createScope } from '../core/runtime/scope.ts'

/** Runs `task` once `trigger` has stayed the same for `ms`. Undefined sets no timer. */
export function useDelay(trigger: unknown, ms: number, task: () => unknown): void {
  const latest = useRef(task)
  useEffect(() => void (latest.current = task))
  useEffect(() => {
    const scope = createScope(console.error)
    if (trigger !== undefined) scope.after(ms, () => latest.current())
    return () => void scope.close()
  }, [trigger, ms])
}
