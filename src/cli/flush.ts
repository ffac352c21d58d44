import type { FlushResult } from '../features/trail/contract.ts'
import { FLUSH_RESULTS } from '../features/trail/wording.ts'
import type { CommandLine, Result } from './command-line.ts'
import { callHost, requireHost } from './hosts.ts'
import { say } from './output.ts'

export async function run(commandLine: CommandLine): Promise<Result> {
  const { session, 'no-wake': isQuiet } = commandLine.flags
  const reply = await callHost<FlushResult>(await requireHost(commandLine), '/trail/flush', {
    session,
    ...(isQuiet && { wake: false }),
  })
  return { text: say(FLUSH_RESULTS[reply.result]), json: reply }
}
