import { startChild } from '../core/ipc/child.ts'
import type { Call } from '../core/ipc/rpc.ts'
import { messageOf } from '../core/runtime/errors.ts'
import { createQueue, createScope, within, type Scope } from '../core/runtime/scope.ts'
import type { Localized } from '../core/text/language.ts'
import type { Helper, HelperParent, HotkeyResult, DesktopState, SystemName } from './contract.ts'
import { detectSystem } from './detect.ts'
import type { Hotkey } from './hotkey.ts'

export type { DesktopState } from './contract.ts'

const OPEN_MAX_MS = 10_000
const FIRST_TRY_WAIT_MS = 3000
const ANSWER_MAX_MS = 150
/** The pauses before each new try. After the last, the helper stays down. */
const RETRY_MS = [1000, 4000, 15_000, 60_000]
/** A helper that lived this long has earned a fresh set of tries. */
const STABLE_MS = 300_000

export interface DesktopStatus {
  /** Why nothing is known of the person, as a clause. */
  absent?: Localized
  /** Why the foreground window's title is not known, as a clause. */
  untitled?: Localized
  hotkey?: HotkeyResult | undefined
}

export interface Desktop {
  /** Resolves once the helper has started or failed, or after a few seconds. */
  tried: () => Promise<void>
  /** The person has chosen to have the screen captured, so the system may ask them to allow it. */
  askToCapture: () => void
  /** Undefined where there is no source, or it does not answer in time. */
  presence: () => Promise<DesktopState | undefined>
  /** Replaces the hotkey; undefined leaves none. The result arrives as a status. */
  setHotkey: (hotkey: Hotkey | undefined) => Promise<void>
}

interface DesktopOptions {
  onHotkey: () => unknown
  onStatus: (status: DesktopStatus) => void
  system?: SystemName | Localized
  helperFile?: URL
}

function limitsOf(system: SystemName, sample: DesktopState | undefined): DesktopStatus {
  if (!sample)
    return { absent: { en: 'this desktop does not tell its idle time', zh: '当前桌面不提供空闲时间' } }
  if (system === 'wayland')
    return {
      untitled: { en: 'Wayland does not show the foreground window', zh: 'Wayland 不提供前台窗口信息' },
    }
  if (system !== 'macos' || sample.titlesAllowed) return {}
  return {
    untitled: {
      en: 'macOS shows window titles only to programs with the Screen Recording permission',
      zh: 'macOS 只向拥有“屏幕录制”权限的程序提供窗口标题',
    },
  }
}

/** Reaches the desktop through a helper process, until `scope` closes. With no desktop, nothing is started. */
export function connectDesktop(scope: Scope, options: DesktopOptions): Desktop {
  const { onHotkey, onStatus, system = detectSystem(process.platform, process.env) } = options
  const { helperFile = new URL('desktop-helper.js', import.meta.url) } = options
  const inTurn = createQueue()
  let helper: { call: Call<Helper>; limits: DesktopStatus } | undefined
  let helperScope: Scope | undefined
  let wanted: Hotkey | undefined
  let wantsCapture = false
  const firstTry = Promise.withResolvers<void>()
  scope.defer(() => helperScope?.close())

  async function applyHotkey(): Promise<void> {
    const current = helper
    const hotkey = current && (await within(OPEN_MAX_MS, current.call('setHotkey', wanted)))
    if (current && current === helper && !scope.closed) onStatus({ ...current.limits, hotkey })
  }

  function launch(name: SystemName, failures: number): void {
    const started = Date.now()
    const own = createScope((error) => {
      if (own.closed) return
      void own.close()
      helper = undefined
      firstTry.resolve()
      const cause = messageOf(error)
      onStatus({ absent: { en: `the desktop cannot be reached (${cause})`, zh: `无法访问桌面（${cause}）` } })
      const count = Date.now() - started > STABLE_MS ? 0 : failures
      const pause = RETRY_MS[count]
      if (pause !== undefined) scope.after(pause, () => launch(name, count + 1))
    })
    helperScope = own
    own.run(async () => {
      const offers: HelperParent = { hotkeyPressed: scope.guard(onHotkey) }
      const call = startChild<Helper>(own, helperFile, {
        heapMb: 128,
        offers,
        onExit: () => own.fail(new Error('its helper stopped')),
      })
      if (!(await within(OPEN_MAX_MS, call('open', name)))) throw new Error('its helper does not answer')
      const limits = limitsOf(name, await call('presence'))
      if (own.closed) return
      helper = { call, limits }
      firstTry.resolve()
      await inTurn(applyHotkey)
      if (wantsCapture) await call('askToCapture')
    })
  }

  // Starting a process blocks for a moment, so it gets a turn of the event loop to itself.
  if (typeof system === 'string') scope.after(1, () => launch(system, 0))
  else onStatus({ absent: system })

  return {
    async tried() {
      if (typeof system === 'string') await within(FIRST_TRY_WAIT_MS, firstTry.promise)
    },
    askToCapture() {
      wantsCapture = true
      helperScope?.run(() => helper?.call('askToCapture'))
    },
    presence: async () =>
      helper &&
      within(
        ANSWER_MAX_MS,
        helper.call('presence').catch(() => undefined),
      ),
    async setHotkey(hotkey) {
      wanted = hotkey
      await inTurn(applyHotkey).catch((error: unknown) => helperScope?.fail(error))
    },
  }
}
