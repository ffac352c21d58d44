import { useCallback } from 'react'
import type { Localized } from '../../core/text/language.ts'
import { useDelay } from '../delay.ts'
import { useOutcome } from '../outcome.ts'
import { request, type Reply } from '../request.ts'
import { offerUndo } from '../undo.tsx'
import { settleBox } from './unsaved.ts'

export const patchSetting = (
  feature: string,
  key: string,
  value: unknown,
  mayDoubt = false,
): Promise<Reply<object>> =>
  request(`/settings?labels=1${mayDoubt ? '&doubts=1' : ''}`, 'PATCH', { [feature]: { [key]: value } })

/** Undefined while the host cannot be reached. */
export async function storedSetting(feature: string, key: string): Promise<unknown> {
  const reply = await request<{ settings: Record<string, Record<string, unknown>> }>('/settings')
  return reply.ok ? reply.settings[feature]?.[key] : undefined
}

export interface Save {
  /** The host is the only judge of a value; its refusal becomes `error`. */
  save: (value: unknown) => void
  /** The same, for a caller that needs to know whether it was taken. */
  send: (value: unknown) => Promise<boolean>
  /** Saves a value that discards the present one, and offers to bring that back. */
  discard: (text: Localized, value: unknown) => void
  error: string | undefined
  /** Set if the host has only questioned the value. */
  insist: (() => void) | undefined
  /** Set while the last try has not reached the host. It is a new object for each try. */
  unreached: object | undefined
  isSaved: boolean
  clearError: () => void
}

type Outcome = 'saved' | { error: string; doubted?: { value: unknown }; unreachable?: boolean | undefined }

const SAVED_SHOWN_MS = 4000
const REPLACED = { en: 'That replaced what you had entered since', zh: '这替换了你后来输入的内容' }

export function useSave(feature: string, key: string): Save {
  const [outcome, setOutcome] = useOutcome<Outcome>()
  const refusal = outcome === 'saved' ? undefined : outcome
  useDelay(outcome === 'saved' || undefined, SAVED_SHOWN_MS, () => setOutcome(undefined))

  async function send(value: unknown, mayDoubt = true): Promise<boolean> {
    const reply = await patchSetting(feature, key, value, mayDoubt)
    setOutcome(
      reply.ok
        ? 'saved'
        : {
            error: reply.error,
            unreachable: reply.unreachable,
            ...(reply.code === 'doubt' && { doubted: { value } }),
          },
    )
    return reply.ok
  }

  /** With what has just been typed. */
  async function present(): Promise<unknown> {
    await settleBox(`${feature}.${key}`)
    return storedSetting(feature, key)
  }

  async function discard(text: Localized, value: unknown): Promise<void> {
    const earlier = await present()
    if (!(await send(value, false))) return
    offerUndo(text, async () => {
      const later = await present()
      const reply = await patchSetting(feature, key, earlier)
      if (reply.ok && JSON.stringify(later) !== JSON.stringify(value))
        offerUndo(REPLACED, () => patchSetting(feature, key, later))
      return reply
    })
  }

  return {
    send,
    save: (value) => void send(value),
    discard: (...args) => void discard(...args),
    error: refusal?.error,
    insist: refusal?.doubted && (() => void send(refusal.doubted?.value, false)),
    unreached: refusal?.unreachable ? refusal : undefined,
    isSaved: outcome === 'saved',
    clearError: useCallback(() => setOutcome(undefined), [setOutcome]),
  }
}
