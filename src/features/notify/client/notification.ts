import { within } from '../../../core/runtime/scope.ts'
import type { Alert } from '../../../services/alerts/contract.ts'

/** Not every system says that it has shown one, so silence for this long counts as shown. */
const ERROR_WAIT_MS = 500

/** Undefined where the browser has none, as on a page that is neither on localhost nor https. */
export const permission = (): NotificationPermission | undefined =>
  isSecureContext && 'Notification' in window ? Notification.permission : undefined

export async function showNotification(
  { title, body }: Alert,
  silent: boolean,
  onClick: () => void,
  stale: AbortSignal,
): Promise<boolean> {
  try {
    const notification = new Notification(title, { body, silent })
    notification.onclick = () => {
      focus()
      onClick()
      notification.close()
    }
    stale.addEventListener('abort', () => notification.close())
    const outcome = new Promise<boolean>((resolve) => {
      notification.onshow = () => resolve(true)
      notification.onerror = () => resolve(false)
    })
    return (await within(ERROR_WAIT_MS, outcome)) ?? true
  } catch {
    // Browsers on phones refuse the constructor.
    return false
  }
}
