import { randomBytes } from 'node:crypto'
import type { Localized } from '../../../core/text/language.ts'
import { targetOf, type Webhook } from '../../../services/alerts/contract.ts'
import { faultOf } from '../../../services/alerts/push/addresses.ts'

export const PUBLIC_SERVER = 'https://ntfy.sh'
/** ntfy's limit is 64, which the reply topic has to fit too. */
const NAME = /^[\w-]{1,58}$/

export interface Topic {
  webhook: Webhook
  name: string
  /** Where taps and replies are posted. */
  replyName: string
  /** An address on its server, with the sign-in that Tandem was given. */
  signedIn: (path: string) => URL
  /** The same without, as it may stand in a message. */
  open: (path: string) => string
}

export function topicOf(url: string): Topic {
  const webhook: Webhook = { kind: 'ntfy', url }
  const address = targetOf(webhook)
  const name = address.pathname.split('/').at(-1) ?? ''
  const signedIn = (path: string): URL =>
    Object.assign(new URL(`./${path}`, address), { search: address.search })
  return {
    webhook,
    name,
    replyName: `${name}-reply`,
    signedIn,
    open: (path) => address.origin + signedIn(path).pathname,
  }
}

export function faultOfTopic(url: string): Localized | undefined {
  const fault = url ? faultOf({ kind: 'ntfy', url }) : undefined
  if (fault || !url || NAME.test(topicOf(url).name)) return fault
  return {
    en: "A topic's name has at most 58 letters, digits, - and _.",
    zh: '主题名最多 58 个字符，只能包含英文字母、数字、- 和 _。',
  }
}

/** A topic with 128 random bits, on the server that `url` names. */
export function newTopicOn(url: string): string {
  const address = new URL(url)
  address.pathname = `${address.pathname.replace(/\/$/, '')}/dsh-${randomBytes(16).toString('hex')}`
  return address.href
}
