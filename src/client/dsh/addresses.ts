// Where the host is, as seen from the page: at the root, below a proxy's prefix, or behind the desktop app.

/** Hosts that can be served below a prefix give their page a `<base>`. Others serve it at any path. */
const root = (): string =>
  document.querySelector('base') ? document.baseURI : new URL('/', location.href).href

/** The address of a route below `/tandem`, such as `/health`. */
export const addressOf = (path: string): string => new URL(`tandem${path}`, root()).href

/** The desktop app's pages have a scheme of their own with no socket behind it, so it names the host itself. */
export function socketAddressOf(path: string): string | undefined {
  const { __DSH_TRANSPORT__: transport } = globalThis as { __DSH_TRANSPORT__?: { streamBaseUrl?: string } }
  const { href } = new URL(`tandem${path}`, transport?.streamBaseUrl ?? root())
  return /^(?:http|ws)s?:/.test(href) ? href.replace(/^http/, 'ws') : undefined
}
