import { timingSafeEqual } from 'node:crypto'
import type { IncomingHttpHeaders } from 'node:http'
import { Refusal } from '../runtime/errors.ts'
import type { Localized } from '../text/language.ts'

export const BODY_MAX_BYTES = 1024 * 1024
export const UPLOAD_MAX_BYTES = 25 * BODY_MAX_BYTES

/** The routes to which the usual rules do not apply, by their full paths. */
export interface Exceptions {
  /** Stands in for a sign-in. The agent's shell can read it, so it opens nothing but its `paths`. */
  token?: {
    value: string
    paths: readonly string[]
    /** These turn it away even on a host that has no sign-in. */
    refusedOn?: readonly string[]
  }
  /** These take a file's bytes as they are, which spares dsh's thread the parsing of 33 MB of JSON. */
  uploads?: readonly string[]
}

export interface RequestHead {
  method?: string | undefined
  url?: string | undefined
  headers: IncomingHttpHeaders
}

/** What dsh itself accepts. Plugin routes inherit none of it. */
export interface HostPolicy {
  /** The authorities, besides loopback, that a host without a check of its own was started with. */
  trustedHosts: () => readonly string[]
  /** The verdict of a host that has its own check of `Host` and of the sign-in. Undefined for a host that is known to have none. */
  verdict: (request: RequestHead) => 'allowed' | 'untrusted' | 'signed-out' | 'unknown' | undefined
}

export const UNKNOWN_SIGN_IN = {
  en: 'Tandem does not know how this version of dsh signs people in, so it refuses the page. Upgrade Tandem.',
  zh: 'Tandem 无法识别当前 dsh 版本的登录方式，因此拒绝页面的请求。请升级 Tandem。',
}

const forbidden = (cause: Localized): Refusal => new Refusal(cause, 403)

export function bodyTooLarge(maxBytes: number): Refusal {
  const megabytes = maxBytes / BODY_MAX_BYTES
  return forbidden({
    en: `The request body is larger than ${megabytes} MB.`,
    zh: `请求体超过 ${megabytes} MB。`,
  })
}

const pathOf = (url = ''): string => url.split('?', 1)[0] ?? ''

function isTrusted(host: URL, trustedHosts: readonly string[]): boolean {
  if (/^(?:localhost|\[::1\]|127(?:\.\d{1,3}){3})$/.test(host.hostname)) return true
  // An entry without a port trusts that name on every port.
  const accepted = [host.hostname, `${host.hostname}:${host.port || 80}`]
  return trustedHosts.some((entry) => accepted.includes(entry.toLowerCase()))
}

function hasToken({ url, headers }: RequestHead, { token }: Exceptions, on: 'paths' | 'refusedOn'): boolean {
  if (!token?.[on]?.includes(pathOf(url))) return false
  const [given, expected] = [Buffer.from(headers.authorization ?? ''), Buffer.from(`Bearer ${token.value}`)]
  return given.length === expected.length && timingSafeEqual(given, expected)
}

/** Why a request's sender is not dsh's own page or a program of its user; undefined when it is. */
export function refusalOfSender(
  request: RequestHead,
  policy: HostPolicy,
  isSignedIn = false,
): Refusal | undefined {
  const { headers } = request
  const host = URL.parse(`http://${headers.host ?? ''}`)
  const verdict = policy.verdict(request)

  if (headers['sec-fetch-site'] === 'cross-site') {
    return forbidden({ en: 'Cross-site requests are refused.', zh: '不接受跨站请求。' })
  }
  if (headers.origin !== undefined && URL.parse(headers.origin)?.host !== host?.host) {
    return forbidden({ en: 'The Origin header does not match this host.', zh: 'Origin 请求头与本主机不符。' })
  }
  const hasJudged = verdict !== undefined && verdict !== 'unknown'
  if (!host || (hasJudged ? verdict === 'untrusted' : !isTrusted(host, policy.trustedHosts()))) {
    return forbidden({
      en: 'The Host header is neither loopback nor trusted by dsh.',
      zh: 'Host 请求头既不是本机地址，也未被 dsh 信任。',
    })
  }
  if (verdict === 'unknown' && !isSignedIn) return forbidden(UNKNOWN_SIGN_IN)
  return verdict === 'signed-out' && !isSignedIn
    ? new Refusal({ en: 'Sign in to dsh first.', zh: '请先登录 dsh。' }, 401)
    : undefined
}

/** Why a request may not reach us, judged before its body is read; undefined when it may. */
export function refusalFor(
  request: RequestHead,
  policy: HostPolicy,
  exceptions: Exceptions,
): Refusal | undefined {
  const { headers, method = 'GET' } = request
  const refusal = refusalOfSender(request, policy, hasToken(request, exceptions, 'paths'))
  if (refusal) return refusal
  if (hasToken(request, exceptions, 'refusedOn'))
    return forbidden({ en: "The command line's token cannot answer.", zh: '命令行的令牌不能用来回答。' })
  // A page on another site can send a form without asking first, but neither of these types.
  const isUpload = method === 'POST' && exceptions.uploads?.includes(pathOf(request.url))
  const [type, maxBytes] = isUpload
    ? ['application/octet-stream', UPLOAD_MAX_BYTES]
    : ['application/json', BODY_MAX_BYTES]
  if (
    method !== 'GET' &&
    method !== 'HEAD' &&
    headers['content-type']?.split(';', 1)[0]?.trim().toLowerCase() !== type
  )
    return forbidden({
      en: `A write needs Content-Type: ${type}.`,
      zh: `写入请求需要 Content-Type: ${type}。`,
    })
  return Number(headers['content-length']) > maxBytes ? bodyTooLarge(maxBytes) : undefined
}
