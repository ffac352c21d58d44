import type { HttpBindings } from '@hono/node-server'
import { Hono, type Context } from 'hono'
import { reasonOf, Refusal } from '../runtime/errors.ts'
import type { Scope } from '../runtime/scope.ts'
import { jsonBody, languageFor } from './request.ts'

export const BASE_PATH = '/tandem'

type Env = { Bindings: HttpBindings }

export type Routes = Hono<Env>

export interface Router {
  /**
   * Serves `/tandem/NAME` and all below it until `scope` closes. Paths in `define` start at `/`.
   * A handler's Refusal becomes the reply; any other throw also fails the scope.
   */
  mount: (scope: Scope, name: string, define: (routes: Routes) => void) => void
  fetch: (request: Request, bindings?: object) => Response | Promise<Response>
}

function replyWith(c: Context, error: unknown): Response {
  return c.json(
    {
      ok: false,
      error: reasonOf(error)[languageFor(c)],
      code: error instanceof Refusal ? error.code : undefined,
    },
    error instanceof Refusal ? error.status : 500,
  )
}

function noSuchRoute(c: Context): Refusal {
  const route = `${c.req.method} ${c.req.path}`
  return new Refusal({ en: `There is no route ${route}.`, zh: `没有 ${route} 这个路由。` }, 404)
}

export function createRoutes(
  scope: Scope,
  path: string,
  define: (routes: Routes) => void,
  whyAbsent?: () => Refusal | undefined,
): Routes {
  const app = new Hono<Env>().basePath(path)
  app.notFound((c) => replyWith(c, whyAbsent?.() ?? noSuchRoute(c)))
  app.onError((error, c) => {
    if (!(error instanceof Refusal)) scope.fail(error)
    return replyWith(c, error)
  })
  // A write that has no use for its body still refuses a bad one.
  app.use(async (c, next) => {
    if (c.req.raw.body && /^application\/json/i.test(c.req.header('content-type') ?? ''))
      await jsonBody(c, {})
    await next()
  })
  define(app)
  return app
}

/** `whyAbsent` explains a name with no routes just now, such as a feature that is switched off. */
export function createRouter(whyAbsent: (name: string) => Refusal | undefined): Router {
  // A Hono app cannot drop a route, so each name has an app of its own that comes and goes whole.
  const mounted = new Map<string, Routes>()
  const root = new Hono<Env>()
  root.all(`${BASE_PATH}/:name/*`, (c) => {
    const name = c.req.param('name')
    return mounted.get(name)?.fetch(c.req.raw, c.env) ?? replyWith(c, whyAbsent(name) ?? noSuchRoute(c))
  })
  root.notFound((c) => replyWith(c, noSuchRoute(c)))
  root.onError((error, c) => replyWith(c, error))

  return {
    mount(scope, name, define) {
      mounted.set(
        name,
        createRoutes(scope, `${BASE_PATH}/${name}`, define, () => whyAbsent(name)),
      )
      scope.defer(() => mounted.delete(name))
    },
    fetch: (request, bindings) => root.fetch(request, bindings),
  }
}
