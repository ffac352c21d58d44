import { useState, type ReactNode } from 'react'
import { CROSS, IconButton, StatusLight, type Tone } from '../../../client/controls.tsx'
import { useSay } from '../../../client/language.ts'
import { useOutcome } from '../../../client/outcome.ts'
import { useRemote } from '../../../client/remote.ts'
import { request } from '../../../client/request.ts'
import { useSave } from '../../../client/settings-page/save.ts'
import type { Health } from '../../../core/http/contract.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { LookReply, ScreenView } from '../contract.ts'
import { NewProvider } from './new-provider.tsx'

const [PAUSE, PLAY] = ['M5 3v8M9 3v8', 'M4.5 2.8v8.4L11 7z']
const EYE =
  'M1.2 7C2.6 4.5 4.6 3.2 7 3.2S11.4 4.5 12.8 7C11.4 9.5 9.4 10.8 7 10.8S2.6 9.5 1.2 7zM5.3 7a1.7 1.7 0 1 0 3.4 0a1.7 1.7 0 1 0-3.4 0'
const LOOK_MAX_MS = 300_000

const STATES: Record<ScreenView['state'] | 'stuck', { tone: Tone; label: Localized }> = {
  off: { tone: 'idle', label: { en: 'Off', zh: '已关闭' } },
  watching: { tone: 'bad', label: { en: 'Watching your screen', zh: '正在看屏' } },
  looking: { tone: 'busy', label: { en: 'Looking…', zh: '看一眼…' } },
  paused: { tone: 'idle', label: { en: 'Screen paused', zh: '看屏已暂停' } },
  stuck: { tone: 'warn', label: { en: 'Cannot watch', zh: '无法看屏' } },
}

export function Indicator(): ReactNode {
  const say = useSay()
  const view = useRemote<ScreenView>('/screen', 'screen').data
  const { reason } = useRemote<Health>('/health', 'health').data?.features.screen ?? {}
  const isPaused = useRemote<{ settings: { screen: { paused: boolean } } }>('/settings', 'settings').data
    ?.settings.screen.paused
  const { save, error, clearError } = useSave('screen', 'paused')
  const [message, setMessage] = useOutcome(`${isPaused} ${reason === undefined}`)
  const [dismissed, setDismissed] = useState<string>()
  if (!view) return null
  const { tone, label } = STATES[reason && view.state === 'watching' ? 'stuck' : view.state]

  // Why it cannot watch is said once, and stays in Settings.
  const said = error ?? message ?? (reason !== dismissed && !isPaused ? reason : undefined)

  async function look(): Promise<void> {
    setMessage(undefined)
    const reply = await request<LookReply>('/screen/look', 'POST', {}, LOOK_MAX_MS)
    if (!reply.ok) setMessage(reply.error)
    else if (!reply.remark)
      setMessage(say({ en: 'It looked, and has nothing to say.', zh: '看过了，没什么想说的。' }))
  }

  return (
    <section className="tandem-watch" aria-label={say({ en: 'Screen watching', zh: '看屏状态' })}>
      <div className="tandem-corner-item" title={view.skipped}>
        <StatusLight tone={tone}>{say(label)}</StatusLight>
        <IconButton
          label={say(
            isPaused ? { en: 'Resume watching', zh: '继续看屏' } : { en: 'Pause watching', zh: '暂停看屏' },
          )}
          icon={isPaused ? PLAY : PAUSE}
          onClick={() => save(!isPaused)}
        />
        <IconButton label={say({ en: 'Look now', zh: '看一眼' })} icon={EYE} onClick={() => void look()} />
      </div>
      <div className="tandem-corner-cards">
        {view.newProvider !== undefined && said ? (
          <div className="tandem-corner-card" data-unasked>
            <NewProvider provider={view.newProvider} />
          </div>
        ) : (
          said && (
            <p role="alert" className="tandem-corner-card" data-unasked={!(error ?? message) || undefined}>
              {said}
              <IconButton
                label={say({ en: 'Dismiss', zh: '关闭' })}
                icon={CROSS}
                onClick={() => (setMessage(undefined), clearError(), setDismissed(reason))}
              />
            </p>
          )
        )}
      </div>
    </section>
  )
}
