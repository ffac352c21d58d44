import { useState, type ReactNode } from 'react'
import type { FeatureForm, FeatureHealth, FeatureState } from '../../core/http/contract.ts'
import type { Localized } from '../../core/text/language.ts'
import { Disclosure, ErrorLine, StatusLight, Switch, type Tone } from '../controls.tsx'
import { useSay } from '../language.ts'
import { useValue } from '../value.ts'
import { Consent } from './consent.tsx'
import { Field } from './field.tsx'
import { settingsParts } from './parts.ts'
import { useSave } from './save.ts'
import { settleAll } from './unsaved.ts'

const STATES: Record<FeatureState | 'unready', { tone: Tone; label: Localized }> = {
  on: { tone: 'good', label: { en: 'On', zh: '运行中' } },
  off: { tone: 'idle', label: { en: 'Off', zh: '已关闭' } },
  unready: { tone: 'warn', label: { en: 'Needs setting up', zh: '需要设置' } },
  degraded: { tone: 'warn', label: { en: 'Degraded', zh: '部分可用' } },
  failed: { tone: 'bad', label: { en: 'Failed', zh: '出错' } },
}

interface FeatureCardProps {
  feature: FeatureForm
  values: Record<string, unknown>
  health: FeatureHealth
  /** What the person has to do before it is of any use: empty for nothing, and undefined until the host has said. */
  setupStep: string | undefined
  onRetry: () => void
}

export const cardIdOf = (feature: string): string => `tandem-card-${feature}`

export function FeatureCard({ feature, values, health, setupStep, onRetry }: FeatureCardProps): ReactNode {
  const say = useSay()
  const [isAsking, setAsking] = useState(false)
  const { save, error } = useSave(feature.name, 'enabled')
  const parts = useValue(settingsParts).filter((part) => part.feature === feature.name)
  const { tone, label } = STATES[health.state === 'on' && setupStep ? 'unready' : health.state]
  const reason = health.reason ?? (health.state === 'on' ? setupStep : undefined)
  const isKnown = health.state !== 'on' || setupStep !== undefined
  const isInUse = values.enabled === true || isAsking
  const [common, folded] = [true, false].map((isShown) =>
    feature.fields
      .filter(({ isCommon = false }) => (isCommon && isInUse) === isShown)
      .map((field) => (
        <Field
          key={field.key}
          feature={feature.name}
          field={field}
          values={values}
          Own={parts.find(({ key }) => key === field.key)?.Content}
        />
      )),
  )

  function onConsent(isAccepted: boolean): void {
    setAsking(false)
    if (isAccepted) save(true)
  }

  return (
    <section id={cardIdOf(feature.name)} tabIndex={-1} className="tandem-card" aria-label={feature.title}>
      <div className="tandem-card-head">
        <h3>{feature.title}</h3>
        {isKnown && <StatusLight tone={tone}>{say(label)}</StatusLight>}
        <Switch
          checked={values.enabled === true}
          label={feature.title}
          onChange={(isOn) => (isOn && feature.asksFirst ? setAsking(true) : save(isOn))}
        />
      </div>
      <p className="tandem-summary">{feature.summary}</p>
      {reason && (
        <p role="status" className="tandem-notice" data-tone={tone}>
          <span>{reason}</span>
          {health.state === 'failed' && (
            <button type="button" className="tandem-button" onClick={onRetry}>
              {say({ en: 'Try again', zh: '重试' })}
            </button>
          )}
        </p>
      )}
      {isAsking && values.enabled !== true && (
        <Consent route={`/${feature.name}/consent`} onAnswer={onConsent} />
      )}
      <ErrorLine>{error}</ErrorLine>
      {parts.map(
        ({ key, Content }, index) =>
          key === undefined && (
            <Content key={index} values={values} field={{ id: '', label: feature.title }} />
          ),
      )}
      {common}
      {Boolean(folded?.length) && (
        <Disclosure
          label={say(common?.length ? { en: 'More options', zh: '更多选项' } : { en: 'Options', zh: '选项' })}
          mayFold={() => settleAll(feature.name)}
        >
          {folded}
        </Disclosure>
      )}
    </section>
  )
}
