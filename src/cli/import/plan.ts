import { isDeepStrictEqual } from 'node:util'
import type { SettingValues } from '../../core/http/contract.ts'
import { allowedValues } from '../../core/settings/allowed.ts'
import type { Localized } from '../../core/text/language.ts'
import { FEATURES } from '../../features/all.ts'
import type { Proposal } from './settings.ts'

export interface SettingsPlan {
  changes: { from: string; to: string; value: unknown }[]
  skipped: { from: string; why: Localized }[]
}

/** What the person has set in Tandem stays, so a second import undoes nothing. */
export function planSettings(
  proposals: Proposal[],
  own: SettingValues,
  inForce: SettingValues,
): SettingsPlan {
  const plan: SettingsPlan = { changes: [], skipped: [] }
  for (const proposal of proposals) {
    if ('why' in proposal) {
      plan.skipped.push(proposal)
      continue
    }
    const { from, to, value } = proposal
    const [feature = '', key = ''] = to.split('.')
    const schema = FEATURES.find(({ name }) => name === feature)?.settings.shape[key]
    if (!schema || isDeepStrictEqual(own[feature]?.[key], value)) continue
    const allowed = allowedValues(schema)
    if (!schema.safeParse(value).success)
      plan.skipped.push({
        from,
        why: { en: `${to} must be ${allowed.en}`, zh: `${to} 的取值应为：${allowed.zh}` },
      })
    else if (own[feature]?.[key] !== undefined)
      plan.skipped.push({
        from,
        why: { en: `you have set ${to} in Tandem`, zh: `你已在 Tandem 中设置过 ${to}` },
      })
    else plan.changes.push(proposal)
  }
  // Screen may be on and idle for want of a session, which this would give it.
  if (
    inForce.screen?.enabled &&
    !inForce.screen.paused &&
    plan.changes.some(({ to }) => /^bridge\.(?:enabled|session)$/.test(to))
  )
    plan.changes.push({ from: 'pet-extras', to: 'screen.paused', value: true })
  return plan
}

export function patchOf({ changes }: SettingsPlan): SettingValues {
  const patch: SettingValues = {}
  for (const { to, value } of changes) {
    const [feature = '', key = ''] = to.split('.')
    patch[feature] = { ...patch[feature], [key]: value }
  }
  return patch
}
