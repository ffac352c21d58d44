import { parentPort } from 'node:worker_threads'
import { createScope, type Scope } from '../runtime/scope.ts'
import { openLine, type Call, type Methods, type Packet } from './rpc.ts'

/** The inside of a thread or a child process: answers its parent with the methods that `start` returns. */
export function serveParent<Parent extends Methods<Parent> = object>(
  start: (scope: Scope, parent: Call<Parent>) => object,
): void {
  // An uncaught error ends this thread or process only, and the parent hears of it.
  const scope = createScope((error) =>
    process.nextTick(() => {
      throw error
    }),
  )
  const send = (packet: Packet): void =>
    parentPort ? parentPort.postMessage(packet) : void process.send?.(packet)
  const line = openLine<Parent>(scope, send, () => methods)
  const methods: object = start(scope, line.call)
  if (parentPort) parentPort.on('message', line.receive)
  else
    process.on('message', (packet) => line.receive(packet as Packet)).on('disconnect', () => process.exit())
  // It answers no call. By it the parent tells a crash from a failure to start.
  send({ id: 0 })
}
