import { useEffect, useState } from 'react'
import { useRemote } from '../../../client/remote.ts'
import { createScope } from '../../../core/runtime/scope.ts'
import type { LensReply } from '../contract.ts'
import { crept } from '../creep.ts'

const TICK_MS = 1000

export type LiveView = LensReply & { offline: boolean }

/** A session's view. Between the host's replies, the clock and the bar's creep run on in the page. */
export function useLiveView(sessionId: string): LiveView | undefined {
  const { data: view, unreachable = false } = useRemote<LensReply>(
    `/lens?session=${encodeURIComponent(sessionId)}`,
    `lens/${sessionId}`,
    true,
  )
  const [age, setAge] = useState<{ of: LensReply | undefined; ms: number }>()

  useEffect(() => {
    if (unreachable || (view?.state !== 'working' && view?.state !== 'waiting')) return undefined
    const [scope, receivedAt] = [createScope(console.error), Date.now()]
    scope.every(TICK_MS, () => setAge({ of: view, ms: Date.now() - receivedAt }))
    return () => void scope.close()
  }, [view, unreachable])

  if (!view) return undefined
  const ms = age?.of === view ? age.ms : 0
  const { creep, percent, elapsedMs } = view
  return {
    ...view,
    offline: unreachable,
    elapsedMs: elapsedMs + ms,
    percent: creep ? Math.max(percent, Math.floor(crept(creep.from, creep.to, creep.forMs + ms))) : percent,
  }
}
