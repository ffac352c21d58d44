import { execFile } from 'node:child_process'
import { startChild } from '../../core/ipc/child.ts'
import type { Call } from '../../core/ipc/rpc.ts'
import { messageOf } from '../../core/runtime/errors.ts'
import { createScope, within } from '../../core/runtime/scope.ts'
import { verbatim, type Localized } from '../../core/text/language.ts'
import { detectSystem } from '../detect.ts'
import { macosCommand, windowsCommand, type ToastCommand } from './commands.ts'
import type { BusNotifier, Toast } from './contract.ts'

const SHOW_MAX_MS = 10_000

export interface ToastResult {
  /** Why it was not shown, as a clause. */
  cause?: Localized
  /** Takes it away again, where the system can. */
  withdraw?: () => Promise<void>
}

type Show = (toast: Toast, signal: AbortSignal) => Promise<ToastResult>

function runCommand({ file, args, env }: ToastCommand, signal: AbortSignal): Promise<ToastResult> {
  return new Promise((resolve) => {
    const options = { env, signal, timeout: SHOW_MAX_MS, windowsHide: true }
    execFile(file, args, options, (error, _output, complaint) => {
      const reason = error && (complaint.trim().split('\n', 1)[0] || `${file}: ${error.code ?? error.signal}`)
      resolve(reason ? { cause: verbatim(messageOf(reason)) } : {})
    }).stdin?.end()
  })
}

/** Undefined if the call fails or the bus does not answer. */
async function onBus<Answer>(
  ask: (call: Call<BusNotifier>) => Promise<Answer>,
  signal?: AbortSignal,
): Promise<Answer | undefined> {
  const scope = createScope(() => {})
  signal?.addEventListener('abort', () => void scope.close(), { signal: scope.signal })
  const call = startChild<BusNotifier>(scope, new URL('bus-notifier.js', import.meta.url), {
    heapMb: 64,
    onExit() {},
  })
  const answer = await within(
    SHOW_MAX_MS,
    ask(call).catch(() => undefined),
  )
  await scope.close()
  return answer
}

const overBus: Show = async (toast, signal) => {
  const shown = (await onBus((call) => call('notify', toast), signal)) ?? 'the session bus does not answer'
  if (typeof shown === 'string') return { cause: verbatim(shown) }
  // Without the signal, since it is also withdrawn as dsh stops.
  return { withdraw: () => onBus((call) => call('withdraw', shown)) }
}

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

/** Shows a notification through the operating system. */
export const showToast: Show = async (toast, signal) => {
  const show = wayToShow()
  return typeof show === 'function' ? show(toast, signal) : { cause: show }
}
