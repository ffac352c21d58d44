// A cookie jar. From 0.1.2, dsh prints an address with a token, which it trades for a cookie.

const cookies = new Map<string, string>()

const keyOf = (url: string | URL): string => new URL(url).host

export async function signIn(printedUrl: string): Promise<void> {
  cookies.delete(keyOf(printedUrl))
  if (!new URL(printedUrl).searchParams.has('token')) return
  const response = await fetch(printedUrl, { redirect: 'manual', headers: { connection: 'close' } })
  await response.body?.cancel()
  const [cookie] = response.headers.getSetCookie()
  if (!cookie) throw new Error(`dsh answered ${response.status} to its own sign-in address.`)
  cookies.set(keyOf(printedUrl), cookie.split(';', 1)[0] ?? '')
}

/** Empty for a host without sign-in. */
export function signInHeaders(url: string | URL): { cookie?: string } {
  const cookie = cookies.get(keyOf(url))
  return cookie ? { cookie } : {}
}

/** `fetch`, as someone who has signed in. */
export const signedFetch = (
  url: string | URL,
  { headers, ...init }: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> } = {},
): Promise<Response> =>
  // A kept connection would be dead after a restart.
  fetch(url, { ...init, headers: { connection: 'close', ...signInHeaders(url), ...headers } })

/** For a browser. */
export function signInCookies(
  url: string,
): { name: string; value: string; url: string; sameSite: 'Strict' }[] {
  const [name, ...value] = signInHeaders(url).cookie?.split('=') ?? []
  return name ? [{ name, value: value.join('='), url: new URL(url).origin, sameSite: 'Strict' }] : []
}
