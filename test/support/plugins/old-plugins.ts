// Takes the names that dsh-pet-extras, dsh-aiwatch and mydsh take, and as late as a plugin can.

import { setTimeout as sleep } from 'node:timers/promises'

export const name = 'old-plugins'
export const inject = ['webServer', 'commands']

export async function apply(ctx) {
  await sleep(1500)
  for (const path of ['/dsh-pet-extras', '/mydsh-media'])
    ctx.effect(() =>
      ctx.webServer.register({
        kind: 'prefix',
        path,
        handler: (_request, response) => response.end('{"original":true}'),
      }),
    )
  ctx.commands.register({
    name: 'aiwatch',
    description: 'The original',
    handler: () => ({ kind: 'success', text: 'original' }),
  })
}
