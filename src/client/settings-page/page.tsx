import { useEffect, useRef, type MouseEvent, type ReactNode } from 'react'
import type { FeatureForm, Health, SettingValues, SetupReply } from '../../core/http/contract.ts'
import { createScope } from '../../core/runtime/scope.ts'
import type { TabFailures } from '../features.ts'
import { useSay } from '../language.ts'
import { useRemote } from '../remote.ts'
import { request } from '../request.ts'
import { UndoBar } from '../undo.tsx'
import { useValue } from '../value.ts'
import { cardIdOf, FeatureCard } from './feature-card.tsx'
import { settleBeforeClosing } from './unsaved.ts'

/** Without following the link, which would change the tab's address. */
function goToCard(event: MouseEvent<HTMLAnchorElement>): void {
  event.preventDefault()
  const card = document.querySelector<HTMLElement>(event.currentTarget.hash)
  card?.scrollIntoView()
  card?.focus()
}

export function SettingsPage({ failures }: { failures: TabFailures }): ReactNode {
  const say = useSay()
  const form = useRemote<{ features: FeatureForm[] }>('/settings/form', 'form')
  const values = useRemote<{ settings: SettingValues }>('/settings', 'settings').data?.settings
  const health = useRemote<Health>('/health', 'health')
  const steps = useRemote<SetupReply>('/health/setup', 'settings').data?.steps
  const page = useRef<HTMLElement>(null)
  useEffect(() => {
    const scope = createScope(console.error)
    if (page.current) settleBeforeClosing(scope, page.current)
    return () => void scope.close()
  }, [])
  const failedHere = useValue(failures)
  const problems = [...(health.error ? [health.error] : []), ...(health.data?.problems ?? [])]

  function card(feature: FeatureForm): ReactNode {
    const { name } = feature
    const [onHost, inTab] = [health.data?.features[name], failedHere[name]]
    if (!onHost || !values?.[name]) return null
    const reason = say({ en: `In this tab: ${inTab}`, zh: `在此标签页中：${inTab}` })
    return (
      <FeatureCard
        key={name}
        feature={feature}
        values={values[name]}
        health={inTab === undefined ? onHost : { state: 'failed', reason }}
        setupStep={steps && (steps[name] ?? '')}
        onRetry={() =>
          inTab === undefined
            ? void request('/health/retry', 'POST', { feature: name })
            : failures.retry(name)
        }
      />
    )
  }

  return (
    <section ref={page} className="tandem-settings">
      <h2 className="tandem-settings-title">
        Tandem <small>{health.data?.version}</small>
      </h2>
      <p className="tandem-summary">
        {say({
          en: "You and your agent see each other's work. Changes here apply at once.",
          zh: '让你和智能体看见彼此的工作。这里的更改会立即生效。',
        })}
      </p>
      {problems.map((problem) => (
        <p key={problem} role="alert" className="tandem-notice" data-tone="bad">
          {problem}
        </p>
      ))}
      <nav className="tandem-contents" aria-label={say({ en: 'Features', zh: '功能' })}>
        {form.data?.features.map(({ name, title }) => (
          <a key={name} href={`#${cardIdOf(name)}`} className="tandem-chip" onClick={goToCard}>
            {title}
          </a>
        ))}
      </nav>
      {form.data?.features.map(card)}
      <UndoBar isDialogs />
    </section>
  )
}
