import { useCallback } from 'react'
import type { Localized } from '../../core/text/language.ts'
import { useDelay } from '../delay.ts'
import { useOutcome } from '../outcome.ts'
import { request, type Reply } from '../request.ts'
import { offerUndo } from '../undo.tsx'

export const patchSetting = (
  feature: string,
  key: string,
  value: unknown,
  mayDoubt = false,
): Promise<Reply<object>> =>
  request(`/settings?labels=1${mayDoubt ? '&doubts=1' : ''}`, 'PATCH', { [feature]: { [key]: value } })

export interface Save {
  /** The host is the only judge of a value; its refusal becomes `error`. */
  save: (value: unknown) => void
  /** The same, for a caller that needs to know whether it was taken. */
  send: (value: unknown) => Promise<boolean>
  /** Saves a value that discards something, and offers to bring back what `earlier` returns. */
  discard: (text: Localized, value: unknown, earlier: () => unknown) => void
  error: string | undefined
  /** Set if the host has only questioned the value. */
  insist: (() => void) | undefined
  isSaved: boolean
  clearError: () => void
}

type Outcome = 'saved' | { error: string; doubted?: { value: unknown } }

const SAVED_SHOWN_MS = 4000

export function useSave(feature: string, key: string): Save {
  const [outcome, setOutcome] = useOutcome<Outcome>()
  const refusal = outcome === 'saved' ? undefined : outcome
  useDelay(outcome === 'saved' || undefined, SAVED_SHOWN_MS, () => setOutcome(undefined))

  async function send(value: unknown, mayDoubt = true): Promise<boolean> {
    const reply = await patchSetting(feature, key, value, mayDoubt)
    setOutcome(
      reply.ok ? 'saved' : { error: reply.error, ...(reply.code === 'doubt' && { doubted: { value } }) },
    )
    return reply.ok
  }

  async function discard(text: Localized, value: unknown, earlier: () => unknown): Promise<void> {
    if (await send(value, false)) offerUndo(text, async () => patchSetting(feature, key, await earlier()))
  }

  return {
    send,
    save: (value) => void send(value),
    discard: (...args) => void discard(...args),
    error: refusal?.error,
    insist: refusal?.doubted && (() => void send(refusal.doubted?.value, false)),
    isSaved: outcome === 'saved',
    clearError: useCallback(() => setOutcome(undefined), [setOutcome]),
  }
}
