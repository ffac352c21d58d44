// Another author's plugin, loaded beside the bundle.

import { readFileSync } from 'node:fs'
import { request } from 'node:http'
import { Readable } from 'node:stream'

export const name = 'neighbour'
export const inject = ['tools', 'attachments']

const text = (value) => [{ type: 'text', text: value }]

/** As a proxy plugin might: requests no longer pass through Node's own fetch. */
const fetchByHttp = (url, { method, headers, body }) =>
  new Promise((resolve) =>
    request(url, { method, headers: Object.fromEntries(new Headers(headers)) }, (response) =>
      resolve(new Response(Readable.toWeb(response), { status: response.statusCode })),
    ).end(body),
  )

export function apply(ctx) {
  const addTool = (toolName, execute, render = text) =>
    ctx.tools.register({
      name: toolName,
      description: toolName,
      parameters: { type: 'object' },
      output: { schema: { type: 'string' }, render: (_args, value) => render(value) },
      execute,
    })

  addTool(
    'snapshot',
    async ({ path }) =>
      JSON.stringify(await ctx.attachments.saveImage({ data: readFileSync(path), mediaType: 'image/png' })),
    (value) => [...text('Taken.'), { type: 'image', attachment: JSON.parse(value) }],
  )
  addTool('post', async ({ url }) =>
    (await fetch(url, { method: 'POST', headers: { 'user-agent': 'neighbour/1' } })).text(),
  )
  addTool('swap_fetch', async () => ((globalThis.fetch = fetchByHttp), 'Swapped.'))

  addTool('type_of', async ({ paths }) =>
    JSON.stringify(
      paths.map(([service, ...keys]) => typeof keys.reduce((value, key) => value?.[key], ctx.get(service))),
    ),
  )
  addTool('spoil_event', async (_args, { agent }) => {
    const last = (agent.session.snapshotEvents?.() ?? agent.session.events).at(-1)
    ctx.emit('session/event', agent.session, {
      ...last,
      type: 'tool/code-dispatch-start',
      data: { tool: 'read' },
    })
    return 'Sent.'
  })

  const seen: string[] = []
  const note = (stage, call) => call.name !== 'seen' && seen.push(stage)
  addTool('seen', async () => seen.splice(0).join())
  addTool('add_wrapper', async () => {
    ctx.on('tools/execute', (call, next) => {
      note('wrapper', call)
      if (JSON.stringify(call.arguments).includes('unwrapped')) throw new Error('The wrapper says no.')
      return next()
    })
    return 'Added.'
  })
  ctx.on('tools/pre-execute', (call, next) => (note('policy', call), next()))
  ctx.on('tools/post-execute', (call, _result, next) => (note('after', call), next()))
  ctx.on('tools/result', (call) => void note('result', call))
  ctx.tools.guard((call) =>
    JSON.stringify(call.arguments).includes('unguarded') ? 'The guard says no.' : undefined,
  )
}
