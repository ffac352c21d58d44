// A stand-in for dsh-pet 0.3.8's contract. `GET /log` tells a test what it was asked, and `PUT /version` makes it 0.3.7.

import { json } from 'node:stream/consumers'

export const name = 'newer-pet'
export const inject = ['webServer', 'llm', 'agentDefaultModel']

export function apply(ctx) {
  const main = {
    pets: [
      { id: 'hidden', display: 'none' },
      { id: 'main', display: 'web' },
    ],
    confineToScreen: false,
  }
  const log: object[] = []
  let isTimed = true

  async function generate(text) {
    const messages = [{ id: 'm', role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } }]
    const request = {
      ...ctx.agentDefaultModel.currentSelection(),
      sessionId: 'dsh-pet',
      system: 'A pet.',
      messages,
    }
    let said = ''
    for await (const chunk of ctx.llm.stream(request)) if (chunk.type === 'text-delta') said += chunk.text
    return said
  }

  const routes = {
    'GET /log': () => ({ log: log.splice(0) }),
    'PUT /version': () => ((isTimed = false), {}),
    'GET /state': () => (isTimed ? { counter: 1 } : { configVersion: 1 }),
    'GET /config': () => ({ main }),
    'PUT /config': (body) => (log.push({ config: body }), { main: Object.assign(main, body) }),
    'POST /broadcast': (body, query) =>
      isTimed && !(query.pet && query.surface)
        ? { ok: false, reason: 'bad-request' }
        : (log.push({ ...body, ...query }), { ok: true }),
    'POST /chat': async ({ text }) => (
      log.push({ say: await generate(`${text}\n\n[动作] 回复结尾可选做一个动作`) }),
      { ok: true }
    ),
    'POST /whisper': async ({ instruction }) => ({ ok: true, text: await generate(instruction) }),
  }

  ctx.webServer.register({
    kind: 'prefix',
    path: '/dsh-pet-7340',
    async handler(request, response) {
      const url = new URL(request.url.slice('/dsh-pet-7340'.length), 'http://pet')
      const body = request.method === 'GET' ? undefined : await json(request)
      response.end(
        JSON.stringify(
          await routes[`${request.method} ${url.pathname}`](body, Object.fromEntries(url.searchParams)),
        ),
      )
    },
  })
}
