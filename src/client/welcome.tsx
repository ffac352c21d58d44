import { useEffect, useState, type ReactNode } from 'react'
import { CROSS, IconButton } from './controls.tsx'
import { openPart } from './dock.tsx'
import { focusComposer } from './dsh/composer.ts'
import { useSay } from './language.ts'
import { useRemote } from './remote.ts'
import { request } from './request.ts'
import { createValue, useValue } from './value.ts'
import { Whale } from './whale.tsx'

/** Whether the chip offers to share the workspace, or that is done. Undefined where there is no chip. */
export const sharing = createValue<'offered' | 'done' | undefined>(undefined)

const TO_BEGIN = {
  en: 'Click “Share my edits”, and the agent sees the files that you change. ',
  zh: '点“同步我的改动”，智能体就能看见你改了哪些文件。',
}

const retire = (): void => void request('/welcome', 'DELETE', {})

/** Shown until it is followed or dismissed, in any tab of any browser. */
export function Welcome(): ReactNode {
  const [say, share, open] = [useSay(), useValue(sharing), useValue(openPart)]
  const isDue = useRemote<{ due: boolean }>('/welcome', 'welcome').data?.due
  const [isDismissed, setDismissed] = useState(false)
  useEffect(() => {
    if (isDue && share === 'done') retire()
  }, [isDue, share])
  if (!isDue || isDismissed || share === 'done' || open) return null

  function dismiss(): void {
    focusComposer()
    setDismissed(true)
    retire()
  }

  return (
    <section
      className="tandem-strip tandem-welcome"
      aria-label={say({ en: 'Welcome to Tandem', zh: '欢迎使用 Tandem' })}
    >
      <Whale />
      <p>
        <strong>{say({ en: 'Tandem is installed. ', zh: 'Tandem 已安装。' })}</strong>
        {share && say(TO_BEGIN)}
        {say({ en: 'Its features are in Settings, Tandem.', zh: '各项功能见“设置”里的 Tandem。' })}
      </p>
      <IconButton label={say({ en: 'Dismiss', zh: '不再显示' })} icon={CROSS} onClick={dismiss} />
    </section>
  )
}
