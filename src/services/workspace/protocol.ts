// What passes between dsh's thread and the workspace thread.

import type { Localized } from '../../core/text/language.ts'
import type { FileWrite, ShellCommand } from '../../host/index.ts'
import type { Documents } from '../documents/index.ts'
import type { PresenceSample } from '../presence/index.ts'

export interface ThreadData {
  dataDir: string
  instance: string
}

export interface WorkspaceThread {
  /** False while another host on this home does the watching. */
  setLeaseHeld: (isHeld: boolean) => void
  /** Calls a consumer's method. The first call starts that consumer. */
  ask: (consumer: string, method: string, args: unknown[]) => unknown
  leave: (consumer: string) => Promise<void>

  /** A file tool is about to write these paths. With `isSilent` it will not say what they held, so they are read now. */
  writeStarted: (callId: string, paths: string[], isSilent: boolean) => void
  writeFinished: (callId: string, session: string, writes: FileWrite[]) => void
  commandStarted: (id: string, session: string, command: ShellCommand, at: number) => void
  commandFinished: (id: string) => Promise<void>
}

/** What the workspace thread may ask of dsh's. */
export interface WorkspaceParent {
  /** That consumer has something new to show. */
  changed: (consumer: string) => void
  /** Without `consumer`, it is a problem of every user. */
  problem: (cause: string, reason: Localized | undefined, consumer?: string) => void
  /** Undefined where there is no source of presence. */
  sample: () => Promise<PresenceSample | undefined>
  readDocument: Documents['read']
  compareFiles: Documents['compareFiles']
  compareContents: Documents['compareContents']
}
