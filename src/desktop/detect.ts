import type { Localized } from '../core/text/language.ts'
import type { SystemName } from './contract.ts'

/** The desktop that the person at this dsh uses, or why there is none. */
export function detectSystem(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): SystemName | Localized {
  const isRemote = Boolean(env.SSH_CONNECTION ?? env.SSH_TTY)
  if (platform === 'win32' || platform === 'darwin') {
    if (!isRemote) return platform === 'win32' ? 'windows' : 'macos'
  } else if (env.WSL_DISTRO_NAME) {
    // WSL has a display, which sees nothing of what is typed into Windows programs.
    return {
      en: 'dsh runs in WSL, which cannot see the Windows desktop',
      zh: 'dsh 运行在 WSL 中，看不到 Windows 桌面',
    }
  } else if (env.WAYLAND_DISPLAY) return 'wayland'
  else if (env.DISPLAY && !env.SSH_CONNECTION) return 'x11'
  return isRemote
    ? { en: 'dsh was started over SSH', zh: 'dsh 是通过 SSH 启动的' }
    : { en: 'there is no display, as in a container', zh: '没有图形界面（例如在容器中）' }
}
