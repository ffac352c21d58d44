import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

/** The entries of notify.jsonl, all of them or one session's. */
export function alertLog(world, session?) {
  const file = join(world.home, 'tandem/logs/notify.jsonl')
  const lines = existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : []
  return lines.map((line) => JSON.parse(line)).filter(({ sessionId }) => !session || sessionId === session.id)
}

/** A server on loopback for the running test. Resolves to its address. */
export async function startServer(answer) {
  const server = createServer(
    (request, response) => void text(request).then((body) => answer(request, body, response)),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.close()
    server.closeAllConnections()
  })
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`
}

/** A push service on loopback. It answers with `statuses` in order and then 200; a 0 never answers. */
export async function startEndpoint(...statuses: number[]) {
  const requests: { url?: string; headers: object; body: string }[] = []
  const url = await startServer(({ url: path, headers }, body, response) => {
    requests.push({ url: path, headers, body })
    const status = statuses.shift() ?? 200
    if (status) response.writeHead(status, { location: '/elsewhere' }).end('{}')
  })
  return { url, requests }
}

/** A tab has 1.5 seconds to answer the host. So the model replies once they have drawn the turn's start. */
export const onceIdle =
  (pages, reply: object = { text: 'Done.' }) =>
  async () => {
    const untilIdle = async () => {
      for (let calm = 0; calm < 10;) {
        const since = performance.now()
        await new Promise((resolve) => setTimeout(resolve, 50))
        calm = performance.now() - since < 100 ? calm + 1 : 0
      }
    }
    await Promise.all(pages.map((page) => page.evaluate(untilIdle)))
    return reply
  }
