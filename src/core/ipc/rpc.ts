import { messageOf } from '../runtime/errors.ts'
import type { Scope } from '../runtime/scope.ts'

export type Methods<Api> = { [Name in keyof Api]: (...args: never[]) => unknown }

/** Calls a method at the other end. Once that end is gone, every call resolves to undefined. */
export type Call<Api extends Methods<Api>> = <Name extends keyof Api & string>(
  method: Name,
  ...args: Parameters<Api[Name]>
) => Promise<Awaited<ReturnType<Api[Name]>> | undefined>

export type Packet =
  | { id: number; method: string; args: unknown[] }
  | { id: number; result?: unknown; error?: string; codes?: object }

/** One end of a line to a thread or a child process, over which each end calls the other. */
export interface Line<Remote extends Methods<Remote>> {
  call: Call<Remote>
  receive: (packet: Packet) => void
  hangUp: () => void
}

export function openLine<Remote extends Methods<Remote>>(
  scope: Scope,
  send: (packet: Packet) => void,
  local: () => object,
): Line<Remote> {
  const waiting = new Map<number, PromiseWithResolvers<unknown>>()
  let lastId = 0
  let isOpen = true

  async function answer(id: number, method: string, args: unknown[]): Promise<Packet> {
    try {
      return {
        id,
        result: await (local() as Record<string, (...args: unknown[]) => unknown>)[method]?.(...args),
      }
    } catch (error) {
      // By these the other end tells a failure that passes, such as a full disk.
      const { code, errcode } = Object(error) as Record<string, unknown>
      return { id, error: messageOf(error), codes: code === undefined ? {} : { code, errcode } }
    }
  }

  return {
    async call(method, ...args) {
      if (!isOpen) return undefined
      const call = Promise.withResolvers<unknown>()
      waiting.set(++lastId, call)
      send({ id: lastId, method, args })
      return (await call.promise) as never
    },
    receive: scope.guard(async (packet: Packet) => {
      if ('method' in packet) {
        const reply = await answer(packet.id, packet.method, packet.args)
        if (isOpen) send(reply)
        return
      }
      const call = waiting.get(packet.id)
      waiting.delete(packet.id)
      if (packet.error === undefined) call?.resolve(packet.result)
      else call?.reject(Object.assign(new Error(packet.error), packet.codes))
    }),
    hangUp() {
      isOpen = false
      for (const call of waiting.values()) call.resolve(undefined)
      waiting.clear()
    },
  }
}
