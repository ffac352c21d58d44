import { spawn } from 'node:child_process'
import { isSea } from 'node:sea'
import { fileURLToPath } from 'node:url'
import type { Scope } from '../runtime/scope.ts'
import { openLine, type Call, type Methods, type Packet } from './rpc.ts'

export interface ChildExit {
  /** False when it ended before it could take a call. */
  hasStarted: boolean
  isOutOfMemory: boolean
  /** A signal, an exit code or the system's error. */
  cause: string
}

interface ChildOptions {
  heapMb: number
  /** The methods that the child may call here. */
  offers?: object
  /** Called once if the child ends, or never starts, while the scope is open. */
  onExit: (exit: ChildExit) => unknown
}

/** How Node ends when its heap is full: by this signal, or on Windows with this code. */
const ABORTS = ['SIGABRT', 'exit code 134']

function launchOf(file: URL, heapMb: number): { args: string[]; env: NodeJS.ProcessEnv } {
  const heap = `--max-old-space-size=${heapMb}`
  // In the desktop app, the program that runs us is Electron.
  if (!isSea()) return { args: [heap, fileURLToPath(file)], env: { ELECTRON_RUN_AS_NODE: '1' } }
  const preload = fileURLToPath(new URL('child-preload.cjs', import.meta.url))
  return {
    args: [],
    env: { NODE_OPTIONS: `${heap} -r ${JSON.stringify(preload)}`, TANDEM_HELPER: file.href },
  }
}

/** Runs `file` in a process of its own until `scope` closes. For native code, whose crash would end dsh. */
export function startChild<Api extends Methods<Api>>(
  scope: Scope,
  file: URL,
  { heapMb, offers = {}, onExit }: ChildOptions,
): Call<Api> {
  const { args, env } = launchOf(file, heapMb)
  const child = spawn(process.execPath, args, {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    serialization: 'advanced',
    windowsHide: true,
    env: { ...process.env, ...env },
  })
  // A send fails only when the child is gone, which `end` handles.
  const line = openLine<Api>(
    scope,
    (packet) => child.send?.(packet, () => {}),
    () => offers,
  )
  let [hasStarted, hasEnded] = [false, false]
  function end(cause: string): void {
    if (!hasEnded) scope.run(() => onExit({ hasStarted, isOutOfMemory: ABORTS.includes(cause), cause }))
    hasEnded = true
    line.hangUp()
  }
  child.on('message', (packet) => {
    hasStarted = true
    line.receive(packet as Packet)
  })
  child.on('error', (error) => end(error.message))
  child.on('exit', (code, signal) => end(signal ?? `exit code ${code}`))
  scope.defer(() => {
    line.hangUp()
    child.kill('SIGKILL')
  })
  return line.call
}
