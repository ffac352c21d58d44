import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { connect, type AddressInfo } from 'node:net'
import { onTestFinished } from 'vitest'
import { freePort } from './cli.ts'

const PREFIX = '/ui'

/** A reverse proxy on loopback that serves dsh below `/ui/` and nothing else. dsh is to listen on `port`. */
export async function startProxy() {
  const [strays, sockets]: string[][] = [[], []]

  function pathOf(url = '') {
    if (url.startsWith(`${PREFIX}/`)) return url.slice(PREFIX.length)
    strays.push(url)
    return undefined
  }

  const proxy = createServer((incoming, outgoing) => {
    const [path, { method, headers }] = [pathOf(incoming.url), incoming]
    if (!path) return void outgoing.writeHead(404).end()
    const onward = request({ host: '127.0.0.1', port, path, method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode!, reply.headers)),
    )
    incoming.pipe(onward).on('error', () => outgoing.destroy())
  })
  proxy.on('upgrade', ({ url, headers }, socket) => {
    const path = pathOf(url)
    if (!path) return void socket.destroy()
    const onward = connect(port, '127.0.0.1').once(
      'data',
      (head) => head.includes(' 101 ') && sockets.push(path),
    )
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${String(value)}\r\n`)
    onward.write(`GET ${path} HTTP/1.1\r\n${lines.join('')}\r\n`)
    for (const [from, to] of [
      [socket, onward],
      [onward, socket],
    ])
      from.on('error', () => to.destroy()).pipe(to)
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}${PREFIX}/`
  const port = Number(await freePort())
  onTestFinished(() => proxy.close().closeAllConnections())
  return { url, port, strays, sockets }
}
