// hosts/PID.json, by which scripts and the command line find a running dsh.

import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'
import { codeOf } from '../runtime/errors.ts'
import type { Scope } from '../runtime/scope.ts'
import { isInstanceRunning } from './instances.ts'
import { replaceFile } from './replace-file.ts'

const HostFile = z.object({
  url: z.url(),
  pid: z.int().positive(),
  token: z.string(),
  instance: z.string().optional(),
})

export type HostFile = z.output<typeof HostFile>

const fileOf = (dataDir: string, pid: number): string => join(dataDir, 'hosts', `${pid}.json`)

function hasProcess(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    // The process exists but belongs to someone else.
    return codeOf(error) === 'EPERM'
  }
}

/** A dsh that still runs the release of format 1 names no instance, and `up` has to find it to restart it. */
const isRunning = (dataDir: string, { instance, pid }: HostFile): boolean =>
  instance === undefined ? hasProcess(pid) : isInstanceRunning(dataDir, instance)

function readHostFiles(dataDir: string): HostFile[] {
  const dir = join(dataDir, 'hosts')
  return (existsSync(dir) ? readdirSync(dir) : []).flatMap((name) => {
    try {
      return HostFile.parse(JSON.parse(readFileSync(join(dir, name), 'utf8')))
    } catch {
      // Its host has just left.
      return []
    }
  })
}

export const announcedHosts = (dataDir: string): HostFile[] =>
  readHostFiles(dataDir).filter((host) => isRunning(dataDir, host))

/** Says where this host listens, until `scope` closes. Clears the files of hosts that were killed. */
export function announceHost(scope: Scope, dataDir: string, host: Required<Omit<HostFile, 'pid'>>): void {
  for (const other of readHostFiles(dataDir))
    if (!isRunning(dataDir, other)) rmSync(fileOf(dataDir, other.pid), { force: true })
  const file = fileOf(dataDir, process.pid)
  replaceFile(file, `${JSON.stringify({ ...host, pid: process.pid }, null, 2)}\n`)
  scope.defer(() => rmSync(file, { force: true }))
}
