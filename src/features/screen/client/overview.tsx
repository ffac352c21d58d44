import type { ReactNode } from 'react'
import { Disclosure, ErrorLine } from '../../../client/controls.tsx'
import { useSay } from '../../../client/language.ts'
import { useOutcome } from '../../../client/outcome.ts'
import { useRemote } from '../../../client/remote.ts'
import { request } from '../../../client/request.ts'
import type { PartProps } from '../../../client/settings-page/parts.ts'
import { Picker } from '../../../client/settings-page/picker.tsx'
import { remove } from '../../../client/undo.tsx'
import { countOf } from '../../../core/text/language.ts'
import type { DisplaysReply, ScreenView } from '../contract.ts'
import { NewProvider, Terms } from './new-provider.tsx'
import { Timeline } from './timeline.tsx'

const LEARN_MAX_MS = 90_000

function Learning({ rules }: { rules: string }): ReactNode {
  const say = useSay()
  const [state = {}, setState] = useOutcome<'asking' | { error?: string }>()

  async function learn(): Promise<void> {
    if (state === 'asking') return
    setState('asking')
    const reply = await request('/screen/learned', 'POST', {}, LEARN_MAX_MS)
    setState(reply.ok ? {} : reply)
  }

  return (
    <div className="tandem-learning">
      {rules && (
        <p className="tandem-notice" data-tone="idle">
          {rules}
        </p>
      )}
      <button type="button" className="tandem-button" onClick={() => void learn()}>
        {say(
          state === 'asking'
            ? { en: 'Learning…', zh: '正在学习…' }
            : { en: 'Learn from ratings', zh: '根据评价学习' },
        )}
      </button>
      {rules && (
        <button
          type="button"
          className="tandem-link"
          onClick={() =>
            void remove({ en: 'Forgot the learned rules', zh: '已清除学到的规则' }, '/screen/learned')
          }
        >
          {say({ en: 'Forget these rules', zh: '清除这些规则' })}
        </button>
      )}
      <ErrorLine>{state === 'asking' ? undefined : state.error}</ErrorLine>
    </div>
  )
}

export function Overview({ values }: PartProps): ReactNode {
  const say = useSay()
  const view = useRemote<ScreenView>('/screen', 'screen').data
  if (!view) return null
  const { looks, skips } = view.today
  const [tokens, budget] = [view.today.tokens, view.dailyTokens].map((count) => count.toLocaleString('en'))
  return (
    <>
      {(view.state !== 'off' || looks > 0) && (
        <p>
          {say({
            en: `Today: ${countOf(looks, 'look')}, ${countOf(skips, 'skip')}, ${tokens} of ${budget} tokens.`,
            zh: `今天：看了 ${looks} 次，跳过 ${skips} 次，已用 ${tokens} / ${budget} token。`,
          })}{' '}
          {view.state === 'watching' && skips > 0 && <span className="tandem-hint">{view.skipped}</span>}
        </p>
      )}
      {view.newProvider !== undefined ? (
        <NewProvider provider={view.newProvider} />
      ) : (
        view.state !== 'off' && <Terms />
      )}
      <Disclosure label={say({ en: 'Archive', zh: '视野存档' })}>
        <Timeline />
      </Disclosure>
      {values.learn === true && <Learning rules={view.learned} />}
    </>
  )
}

export function DisplayPicker({ values }: PartProps): ReactNode {
  const say = useSay()
  const { displays = [] } = useRemote<DisplaysReply>('/screen/displays', 'form').data ?? {}
  return (
    <Picker
      feature="screen"
      name="display"
      label={say({ en: 'Display', zh: '显示器' })}
      value={String(values.display)}
      options={[{ id: '', label: say({ en: 'The primary one', zh: '主显示器' }) }, ...displays]}
    />
  )
}
