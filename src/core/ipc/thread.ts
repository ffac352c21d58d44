import { Worker, type ResourceLimits } from 'node:worker_threads'
import type { Scope } from '../runtime/scope.ts'
import { openLine, type Call, type Methods } from './rpc.ts'

interface ThreadOptions {
  data: unknown
  /** A thread that outgrows these dies alone, where otherwise it could take the host along. */
  limits: ResourceLimits
  /** The methods that the thread may call here. */
  offers: object
}

/** Runs `file` on a thread of its own until `scope` closes. If the thread dies, the scope fails. */
export function startThread<Api extends Methods<Api>>(
  scope: Scope,
  file: URL,
  { data, limits, offers }: ThreadOptions,
): Call<Api> {
  const worker = new Worker(file, { workerData: data, resourceLimits: limits })
  const line = openLine<Api>(
    scope,
    (packet) => worker.postMessage(packet),
    () => offers,
  )
  worker.on('message', line.receive)
  worker.on('error', scope.guard(scope.fail))
  worker.on('exit', (code) => {
    if (!scope.closed) scope.fail(new Error(`A background thread stopped with code ${code}.`))
    line.hangUp()
  })
  scope.defer(() => worker.terminate())
  return line.call
}
