import { execFile } from 'node:child_process'
import { startChild } from '../../core/ipc/child.ts'
import { messageOf } from '../../core/runtime/errors.ts'
import { createScope, within } from '../../core/runtime/scope.ts'
import { verbatim, type Localized } from '../../core/text/language.ts'
import { detectSystem } from '../detect.ts'
import { macosCommand, windowsCommand, type ToastCommand } from './commands.ts'
import type { BusNotifier, Toast } from './contract.ts'

const SHOW_MAX_MS = 10_000

function runCommand({ file, args, env }: ToastCommand, signal: AbortSignal): Promise<string> {
  return new Promise((resolve) => {
    const options = { env, signal, timeout: SHOW_MAX_MS, windowsHide: true }
    execFile(file, args, options, (error, _output, complaint) =>
      resolve(
        error
          ? messageOf(complaint.trim().split('\n', 1)[0] || `${file}: ${error.code ?? error.signal}`)
          : '',
      ),
    ).stdin?.end()
  })
}

async function overBus(toast: Toast, signal: AbortSignal): Promise<string> {
  const scope = createScope(() => {})
  signal.addEventListener('abort', () => void scope.close(), { signal: scope.signal })
  const call = startChild<BusNotifier>(scope, new URL('bus-notifier.js', import.meta.url), {
    heapMb: 64,
    onExit() {},
  })
  const answer = await within(
    SHOW_MAX_MS,
    call('notify', toast).catch(() => undefined),
  )
  await scope.close()
  return answer ?? 'the session bus does not answer'
}

type Show = (toast: Toast, signal: AbortSignal) => Promise<string>

/** How this system shows a notification, or why it cannot, as a clause. */
function wayToShow(): Show | Localized {
  const { platform, env } = process
  const system = detectSystem(platform, env)
  if (system === 'windows' || env.WSL_DISTRO_NAME)
    return (toast, signal) => runCommand(windowsCommand(toast, env), signal)
  if (system === 'macos') return (toast, signal) => runCommand(macosCommand(toast, env), signal)
  // A service has the desktop's bus without its display.
  if (env.DBUS_SESSION_BUS_ADDRESS?.startsWith('unix:') && !env.SSH_CONNECTION) return overBus
  return typeof system === 'string' ? { en: 'there is no D-Bus session', zh: '没有 D-Bus 会话' } : system
}

export const canShowToast = (): boolean => typeof wayToShow() === 'function'

/** Shows a notification through the operating system. Answers with why it could not, as a clause. */
export async function showToast(toast: Toast, signal: AbortSignal): Promise<Localized | undefined> {
  const show = wayToShow()
  if (typeof show !== 'function') return show
  const failure = await show(toast, signal)
  return failure ? verbatim(failure) : undefined
}
