import { useEffect, useState } from 'react'
import { createScope } from '../core/runtime/scope.ts'

const MESSAGE_MS = 6000

/** A message that goes away by itself. */
export function useBriefMessage(): [string | undefined, (message: string | undefined) => void] {
  const [message, setMessage] = useState<string>()
  useEffect(() => {
    const scope = createScope(console.error)
    if (message !== undefined) scope.after(MESSAGE_MS, () => setMessage(undefined))
    return () => void scope.close()
  }, [message])
  return [message, setMessage]
}
