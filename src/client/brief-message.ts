import { useDelay } from './delay.ts'
import { useOutcome } from './outcome.ts'

const MESSAGE_MS = 6000

/** A message that goes away by itself. */
export function useBriefMessage(): [string | undefined, (message: string | undefined) => void] {
  const [message, setMessage] = useOutcome()
  useDelay(message, MESSAGE_MS, () => setMessage(undefined))
  return [message, setMessage]
}
