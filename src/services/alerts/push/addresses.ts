import type { Localized } from '../../../core/text/language.ts'
import { SIGNING_KINDS, type Webhook } from '../contract.ts'
import { PUSH_SERVICES } from '../wording.ts'

const KEY = { en: 'its key', zh: '密钥' }

/** A service's address that stops where its key should stand. */
const KEY_LEFT_OUT = /^\/(?:open-apis\/bot\/v2\/hook|services|\.send|bot\/sendMessage)\/?$/

function lackOf(kind: Webhook['kind'], { host, pathname, searchParams }: URL): Localized | undefined {
  if (kind === 'json') return undefined
  if (kind === 'telegram' && !searchParams.get('chat_id'))
    return { en: "the chat's id", zh: '会话的 chat_id' }
  const hasNoPath = /^\/+$/.test(pathname)
  if (kind === 'ntfy') return hasNoPath ? { en: 'a topic', zh: '主题' } : undefined
  if (kind === 'bark') return hasNoPath ? KEY : undefined
  const hasNoQuery =
    /\/(?:robot|webhook)\/send\/?$/.test(pathname) && ![...searchParams.values()].some(Boolean)
  // A relay of one's own may keep the key to itself.
  const isServiceAlone = hasNoPath && host === new URL(PUSH_SERVICES[kind].example).host
  return hasNoQuery || isServiceAlone || KEY_LEFT_OUT.test(pathname) ? KEY : undefined
}

/** What is wrong with an address, in one sentence that does not repeat it. */
export function faultOf({ kind, url, secret }: Webhook): Localized | undefined {
  const [service, address] = [PUSH_SERVICES[kind], URL.parse(url)]
  const lacking = (what: Localized): Localized => ({
    en: `This address lacks ${what.en}, as in ${service.example}`,
    zh: `这个地址缺少${what.zh}，应形如 ${service.example}`,
  })
  if (!/^https?:\/\//i.test(url))
    return lacking({ en: 'https:// or http:// at its start', zh: '开头的 https:// 或 http://' })
  if (!address) return lacking({ en: "a server's name", zh: '服务器名' })
  if (secret && !SIGNING_KINDS.includes(kind))
    return { en: `${service.en} takes no signing secret.`, zh: `${service.zh} 不需要签名密钥。` }
  const lack = lackOf(kind, address)
  return lack && lacking(lack)
}
