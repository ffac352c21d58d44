import { sameModeFix, userAgentOverride, type UserAgent } from '../../host/index.ts'
import type { Feature } from '../feature.ts'
import { HeaderValue, relaySettings } from './settings.ts'

export const relay: Feature<typeof relaySettings> = {
  name: 'relay',
  title: { en: 'Work with other providers', zh: '兼容其他模型和中转站' },
  summary: {
    en: 'For other models and relays: a call that asks for the sandbox mode it already has runs, and the User-Agent can be set.',
    zh: '兼容其他模型和中转站：请求当前已有沙箱权限的调用可以正常执行，并可自定义 User-Agent。',
  },
  settings: relaySettings,

  start({ host, settings, onSettings, degrade, peer }) {
    host.use(sameModeFix)

    /** Those from elsewhere have not been checked. */
    function checked(source: string, value = ''): string {
      const isValid = HeaderValue.safeParse(value).success
      const reason = {
        en: `${source} is ignored: it is not a valid header value.`,
        zh: `${source} 不是合法的请求头值，已被忽略。`,
      }
      degrade(source, isValid ? undefined : reason)
      return isValid ? value.trim() : ''
    }

    const product = checked('DSH_UA_ALIAS / DSH_APP_PRODUCT', peer('seeds')?.product)
    function valueFor(provider: string): UserAgent {
      const { userAgent, userAgentByProvider } = settings()
      return (
        (Object.hasOwn(userAgentByProvider, provider) && userAgentByProvider[provider]) ||
        checked(`${provider}.headers.user-agent`, peer('seeds')?.userAgentOf(provider)) ||
        userAgent ||
        (product && ((own) => own.replace(/^[^/]*/, () => product)))
      )
    }

    const heard = new Set<string>()
    function onAnswer(provider: string, wasApplied: boolean): void {
      heard.add(provider)
      const reason = {
        en: `The User-Agent could not be set for "${provider}": dsh reaches it in a way that Tandem cannot follow.`,
        zh: `无法为“${provider}”设置 User-Agent：dsh 访问它的方式不在 Tandem 的支持范围内。`,
      }
      degrade(`provider ${provider}`, wasApplied ? undefined : reason)
    }

    host.use(userAgentOverride({ valueFor, onAnswer }))
    onSettings(() =>
      heard.forEach((provider) => valueFor(provider) || degrade(`provider ${provider}`, undefined)),
    )
  },
}
