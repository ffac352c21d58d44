// Why a push did not arrive, and what to check. An address is a password, so no error's own message is passed on.

import { codeOf } from '../../../core/runtime/errors.ts'
import { maskSecrets } from '../../../core/secrets/secret-patterns.ts'
import { clip, oneLine } from '../../../core/text/format.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { Webhook } from '../contract.ts'

const SAID_MAX_CHARS = 160

export interface PushFailure {
  /** Such as "HTTP 403" or "ECONNREFUSED". */
  cause: string
  reason: Localized
  /** It was not delivered, and may be later: no sooner than this. */
  retryAfterMs?: number | undefined
}

const ADVICE = {
  refused: {
    en: 'Nothing answers at this address. Check its port, and that the server runs.',
    zh: '这个地址没有服务应答。请检查端口，并确认服务正在运行。',
  },
  unknownHost: {
    en: "The server's name was not found. Check its spelling, and your network.",
    zh: '找不到这个服务器。请检查拼写和网络。',
  },
  network: {
    en: 'The server could not be reached. Check the address, your network and any proxy.',
    zh: '连不上服务器。请检查地址、网络和代理。',
  },
  tls: {
    en: "No secure connection could be made. Check the server's certificate, and whether it speaks https.",
    zh: '无法建立安全连接。请检查服务器证书，以及它是否支持 https。',
  },
  silent: {
    en: 'The service did not answer in time. The alert may have arrived, so it was not sent again. Check your network.',
    zh: '服务没有及时应答。提醒可能已送达，因此没有重发。请检查网络。',
  },
  moved: {
    en: 'The service points to another address. Check whether it should start with https://.',
    zh: '服务要求跳转到别的地址。请检查是否应以 https:// 开头。',
  },
  signIn: {
    en: 'The service refused access. Check the key or the sign-in in the address.',
    zh: '服务拒绝访问。请检查地址里的密钥或登录信息。',
  },
  address: {
    en: 'The service does not know this address. Copy it from there again.',
    zh: '服务不认识这个地址。请重新复制。',
  },
  signature: {
    en: "The signature was refused. Check the signing secret, and this computer's clock.",
    zh: '签名未通过。请检查签名密钥和本机时间。',
  },
  security: {
    en: "The bot's security settings refused it. Check its keyword, signing secret and allowed IP addresses.",
    zh: '被机器人的安全设置拒绝。请检查关键词、签名密钥和 IP 白名单。',
  },
  long: {
    en: "The message was too long. Check the service's limit.",
    zh: '消息过长。请检查服务的长度限制。',
  },
  rate: {
    en: 'The service has had too many messages. Wait a while, or check its quota.',
    zh: '消息过于频繁。请稍候，或检查服务的额度。',
  },
  trouble: {
    en: 'The service is in trouble. Check its status, or try later.',
    zh: '服务出了故障。请查看它的状态，或稍后再试。',
  },
  other: {
    en: 'The service refused the message. Check that the address is of the kind that you chose.',
    zh: '服务拒绝了这条消息。请检查地址与所选的服务类型是否一致。',
  },
} satisfies Record<string, Localized>

type Trouble = keyof typeof ADVICE

/** The refusals that come with HTTP 200: Feishu's, then WeCom's, then DingTalk's. */
const CODES: Partial<Record<string, Trouble>> = {
  19001: 'address',
  19021: 'signature',
  19022: 'security',
  19024: 'security',
  11232: 'rate',
  93000: 'address',
  40058: 'long',
  45009: 'rate',
  300001: 'address',
  300005: 'address',
  310000: 'security',
  460101: 'long',
  130101: 'rate',
}
const STATUSES: Partial<Record<number, Trouble>> = {
  401: 'signIn',
  403: 'signIn',
  404: 'address',
  410: 'address',
  413: 'long',
  429: 'rate',
  504: 'silent',
}
const WITH_CODES: Webhook['kind'][] = ['feishu', 'wecom', 'dingtalk', 'serverchan']

function failure(trouble: Trouble, cause: string, said = '', waitMs = 0): PushFailure {
  const [{ en, zh }, detail] = [ADVICE[trouble], said ? `${cause}: ${said}` : cause]
  const mayPass = ['refused', 'unknownHost', 'network', 'rate', 'trouble'].includes(trouble)
  return {
    cause,
    reason: { en: `${en} (${detail})`, zh: `${zh}（${detail}）` },
    retryAfterMs: mayPass ? waitMs : undefined,
  }
}

export const timedOut = (): PushFailure => failure('silent', 'ETIMEDOUT')

export function failureOfError(error: unknown): PushFailure {
  const code = codeOf(error instanceof Error ? error.cause : undefined) ?? 'ERR_NETWORK'
  if (/CERT|SSL|TLS|SIGNATURE/.test(code)) return failure('tls', code)
  if (code === 'ECONNREFUSED') return failure('refused', code)
  return failure(code === 'ENOTFOUND' || code === 'EAI_AGAIN' ? 'unknownHost' : 'network', code)
}

/** A service may quote the address, or a part of it. */
function withoutAddress(said: string, { url, secret = '' }: Webhook): string {
  const { username, password, pathname, searchParams } = new URL(url)
  const parts = [secret, username, password, ...pathname.split(/[/.:]/), ...searchParams.values()]
  const hidden = parts
    .filter((part) => part.length > 3)
    .reduce((text, part) => text.replaceAll(part, '…'), said.replace(/https?:\/\/\S+/g, '…'))
  return clip(oneLine(maskSecrets(hidden)), SAID_MAX_CHARS)
}

interface Reply {
  code?: unknown
  errcode?: unknown
  parameters?: { retry_after?: unknown }
  [field: string]: unknown
}

function replyIn(text: string): Reply {
  try {
    return { ...(JSON.parse(text) as object) }
  } catch {
    return text.trimStart().startsWith('<') ? { isWebPage: true } : { error: text }
  }
}

/** Undefined if the service has taken the message. */
export function failureOfReply(
  webhook: Webhook,
  { ok, status, headers }: Response,
  text: string,
): PushFailure | undefined {
  const reply = replyIn(text)
  const words = [reply.msg, reply.errmsg, reply.description, reply.error, reply.message].find(
    (each) => typeof each === 'string',
  )
  const said = withoutAddress((words ?? '').slice(0, 2000), webhook)
  const code = Number(reply.errcode ?? reply.code ?? 0)
  const hasCodes = WITH_CODES.includes(webhook.kind)
  if (hasCodes && code !== 0 && (ok || CODES[code]))
    return failure(CODES[code] ?? 'other', `code ${code}`, said)
  // Such as a network's sign-in page. One's own endpoint may answer with anything.
  if (ok && reply.isWebPage && webhook.kind !== 'json') return failure('address', 'a web page')
  if (ok && webhook.kind === 'bark' && code >= 400) return failure('other', `code ${code}`, said)
  if (ok)
    return webhook.kind === 'telegram' && reply.ok === false ? failure('other', 'not ok', said) : undefined
  const waitSec = Number(reply.parameters?.retry_after ?? headers.get('retry-after')) || 0
  const trouble = STATUSES[status] ?? (status >= 500 ? 'trouble' : status < 400 ? 'moved' : 'other')
  return failure(trouble, `HTTP ${status}`, said, waitSec * 1000)
}
