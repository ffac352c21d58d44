import { reasonOf } from '../../core/runtime/errors.ts'
import { createScope, within } from '../../core/runtime/scope.ts'
import { detectSystem } from '../../desktop/detect.ts'
import { connectDesktop, type DesktopStatus } from '../../desktop/index.ts'
import { connectCamera } from '../../features/screen/camera/index.ts'
import { fine, remark, type Check } from './check.ts'

const HELPER_MAX_MS = 12_000
const AT_THE_DESKTOP = {
  en: 'Start dsh from a terminal on your desktop. Without that, authors are "unknown", and there is no hotkey or screen watching.',
  zh: '请在桌面环境的终端里启动 dsh。否则改动的作者一律是“未知”，也没有快捷键和看屏。',
}

/** Of this terminal's desktop. No key is grabbed and nothing is captured. */
export async function checkDesktop(): Promise<Check[]> {
  const system = detectSystem(process.platform, process.env)
  if (typeof system !== 'string') return [remark('desktop', system, AT_THE_DESKTOP)]
  const scope = createScope(() => {})
  try {
    const reported = new Promise<DesktopStatus>((onStatus) =>
      connectDesktop(scope, { onHotkey() {}, onStatus }),
    )
    const { absent, untitled } = (await within(HELPER_MAX_MS, reported)) ?? {
      absent: { en: 'no answer', zh: '没有响应' },
    }
    const mendTitles =
      system === 'macos'
        ? {
            en: 'Add the app that runs dsh under Privacy & Security, Screen Recording.',
            zh: '请在“隐私与安全性 → 录屏”中加入运行 dsh 的应用。',
          }
        : {
            en: 'For a hotkey, bind "dsh-tandem flush" in your desktop\'s settings. For titles, use an X11 session.',
            zh: '快捷键可在桌面设置中绑定“dsh-tandem flush”；需要窗口标题请使用 X11 会话。',
          }
    const capture = await connectCamera(scope)
      .displays()
      .then(
        (displays) =>
          fine('capture', displays.map(({ id, width, height }) => `${id} ${width}×${height}`).join(', ')),
        (error: unknown) =>
          remark('capture', reasonOf(error), {
            en: 'Only Screen needs it. On Linux, install libxcb1 and libdbus-1-3, and on Wayland XWayland.',
            zh: '只有看屏需要它。Linux 上请安装 libxcb1 和 libdbus-1-3，Wayland 还需要 XWayland。',
          }),
      )
    const all = {
      en: `${system}: idle time, window titles and a hotkey`,
      zh: `${system}：支持空闲时间、窗口标题和快捷键`,
    }
    return [
      absent
        ? remark('desktop', absent, AT_THE_DESKTOP)
        : untitled
          ? remark('desktop', untitled, mendTitles)
          : fine('desktop', all),
      capture,
    ]
  } finally {
    await scope.close()
  }
}
