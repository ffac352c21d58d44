import { useCallback, useState } from 'react'
import { request } from '../request.ts'

interface Save {
  /** The host is the only judge of a value; its refusal becomes `error`. */
  save: (value: unknown) => void
  /** The same, for a caller that needs to know whether it was taken. */
  send: (value: unknown) => Promise<boolean>
  error: string | undefined
  clearError: () => void
}

export function useSave(feature: string, key: string): Save {
  const [error, setError] = useState<string>()
  async function send(value: unknown): Promise<boolean> {
    const reply = await request('/settings?labels=1', 'PATCH', { [feature]: { [key]: value } })
    setError(reply.ok ? undefined : reply.error)
    return reply.ok
  }
  const clearError = useCallback(() => setError(undefined), [])
  return { save: (value) => void send(value), send, error, clearError }
}
