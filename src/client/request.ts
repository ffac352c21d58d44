import { addressOf } from './dsh/addresses.ts'
import { pageLanguage } from './language.ts'

const TIMEOUT_MS = 20_000

export type Reply<Body> =
  ({ ok: true } & Body) | { ok: false; error: string; code?: string; unreachable?: true }

const UNREACHABLE = { en: 'dsh is not answering.', zh: '无法连接 dsh。' }

let isLeaving = false

/** Runs `save` as the page is left, with requests that outlast it. */
export function saveOnLeaving(signal: AbortSignal, save: () => void): void {
  const onLeave = (): void => {
    isLeaving = true
    save()
    isLeaving = false
  }
  addEventListener('pagehide', onLeave, { signal })
}

/** Calls a route below `/tandem`. Never rejects. */
export async function request<Body = object>(
  path: string,
  method = 'GET',
  body?: unknown,
  timeoutMs = TIMEOUT_MS,
): Promise<Reply<Body>> {
  try {
    const response = await fetch(
      addressOf(`${path}${path.includes('?') ? '&' : '?'}lang=${pageLanguage()}`),
      {
        method,
        // A page that is being left still saves what was typed.
        keepalive: method === 'PATCH' && isLeaving,
        signal: AbortSignal.timeout(timeoutMs),
        ...(body !== undefined && {
          headers: { 'content-type': body instanceof Blob ? 'application/octet-stream' : 'application/json' },
          body: body instanceof Blob ? body : JSON.stringify(body),
        }),
      },
    )
    return (await response.json()) as Reply<Body>
  } catch {
    return { ok: false, error: UNREACHABLE[pageLanguage()], unreachable: true }
  }
}
