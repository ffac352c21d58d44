import type { Adapter } from '../connection.ts'
import { record, string } from './coerce.ts'

const PROFILES = 'llm-pi-ai'

/** The result gives what a provider's profile has in its `headers`, which dsh itself overwrites. */
export const profileUserAgents: Adapter<(provider: string) => string> = ({ ctx }) => {
  // `describe` parses the whole profile, for some 50 ms, so its answer is kept until the settings change.
  let described: { value?: unknown } | undefined
  for (const change of ['settings/document-updated', 'app-boot/config-reload'] as const)
    ctx.on(change, () => void (described = undefined))

  function profiles(): unknown {
    const settings = ctx.get('settings')
    if (!settings || settings.get) return settings?.get?.(PROFILES)
    described ??= settings.describe?.().find(({ ns }) => ns === PROFILES) ?? {}
    return described.value
  }

  return (provider) => {
    const { headers } = record(record(record(profiles()).providers)[provider])
    return string(Object.entries(record(headers)).find(([name]) => name.toLowerCase() === 'user-agent')?.[1])
  }
}
