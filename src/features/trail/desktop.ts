// The trail's use of the desktop: the hotkey, and saying what the desktop cannot tell.

import { createScope, type Scope } from '../../core/runtime/scope.ts'
import type { Localized } from '../../core/text/language.ts'
import { parseHotkey } from '../../desktop/hotkey.ts'
import type { DesktopStatus } from '../../desktop/index.ts'
import type { FeatureContext } from '../feature.ts'
import type { TrailSettings } from './settings.ts'

const leaseProblem = (pid: number): Localized => ({
  en: `Another dsh on this home (process ${pid}) watches the files and holds the hotkey. Its findings reach this one's sessions too.`,
  zh: `同一数据目录下的另一个 dsh（进程 ${pid}）正在监视文件并持有快捷键，它发现的改动同样会送达这里的会话。`,
})

function presenceProblem({ absent, untitled }: DesktopStatus): Localized | undefined {
  if (absent) {
    return {
      en: `Tandem cannot tell who is at the computer: ${absent.en}. Every change is delivered, as of unknown author, and there is no hotkey.`,
      zh: `无法得知谁在操作：${absent.zh}。所有改动都会照常发送，但作者记为不明，快捷键也不可用。`,
    }
  }
  return (
    untitled && {
      en: `Your edits are delivered as of unknown author: ${untitled.en}.`,
      zh: `你的改动会记为作者不明：${untitled.zh}。`,
    }
  )
}

function hotkeyProblem({ hotkey: result }: DesktopStatus, hotkey: string): Localized | undefined {
  if (result === 'reserved')
    return {
      en: 'Windows keeps F12 for itself. Choose another hotkey.',
      zh: 'Windows 保留了 F12，请换一个快捷键。',
    }
  if (result === 'taken') {
    return {
      en: `The hotkey ${hotkey} is taken by another program. Choose another.`,
      zh: `快捷键 ${hotkey} 已被其他程序占用，请换一个。`,
    }
  }
  if (result !== 'unsupported') return undefined
  return {
    en: `This desktop cannot register the hotkey ${hotkey}. Bind a key to POST /tandem/trail/flush in its own settings, and empty ours.`,
    zh: `当前桌面无法注册快捷键 ${hotkey}。请在系统设置中把某个按键绑定到 POST /tandem/trail/flush，并清空这里的快捷键。`,
  }
}

/** Holds the hotkey while this host has the lease, until `scope` closes. Returns the function that applies its setting. */
export function holdHotkey(
  scope: Scope,
  { services, lease, settings, degrade }: FeatureContext<TrailSettings>,
  onHotkey: () => unknown,
): () => Promise<void> {
  let held: { scope: Scope; apply: () => Promise<void> } | undefined

  function hold(): typeof held {
    const own = createScope(scope.fail)
    own.defer(() => ['presence', 'hotkey'].forEach((cause) => degrade(cause, undefined)))
    const desktop = services.presence.useDesktop(own, (status) => {
      degrade('presence', presenceProblem(status))
      degrade('hotkey', hotkeyProblem(status, settings().hotkey))
    })
    const apply = (): Promise<void> => desktop.setHotkey(parseHotkey(settings().hotkey), onHotkey)
    own.run(apply)
    return { scope: own, apply }
  }

  scope.defer(() => (degrade('lease', undefined), held?.scope.close()))
  lease.want(scope, (otherHost) => {
    degrade('lease', otherHost === undefined ? undefined : leaseProblem(otherHost))
    void held?.scope.close()
    held = otherHost === undefined ? hold() : undefined
  })
  return async () => held?.apply()
}
