import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { announcedHosts } from '../../../src/core/storage/host-file.ts'
import { instancesIn, lockInstance, pidOf, THIS_INSTANCE } from '../../../src/core/storage/instances.ts'
import { tempDir, writeFiles } from '../../support/files.ts'

const MODULE = new URL('../../../src/core/storage/instances.ts', import.meta.url).href

async function otherHost(dir: string) {
  const script = `const { lockInstance, THIS_INSTANCE } = await import(${JSON.stringify(MODULE)})
    globalThis.unlock = lockInstance(process.argv[1], THIS_INSTANCE)
    console.log(THIS_INSTANCE)
    process.stdin.resume()`
  const child = spawn(process.execPath, ['--input-type=module', '-e', script, dir])
  onTestFinished(() => void child.kill('SIGKILL'))
  const instance = String((await once(child.stdout, 'data'))[0]).trim()
  return { child, instance, kill: () => (child.kill('SIGKILL'), once(child, 'exit')) }
}

test('another host is running until it is killed, and while it is frozen', async () => {
  const dir = tempDir()
  const [{ child, instance, kill }, { stateOf, hasOthers }] = [
    await otherHost(dir),
    instancesIn(dir, THIS_INSTANCE),
  ]
  child.kill('SIGSTOP')
  expect([stateOf(instance), stateOf(THIS_INSTANCE), hasOthers(), pidOf(instance)]).toEqual([
    'other',
    'own',
    true,
    child.pid,
  ])
  await kill()
  expect([stateOf(instance), hasOthers()]).toEqual(['gone', false])
})

test.each([
  ['our own process id, as in a container', `${process.pid}-1`],
  ["another program's process id, as after a reboot", `${process.ppid}-1`],
  ['no instance, as in format 1', ''],
])('a host has gone that had %s', (_name, instance) => {
  const dir = tempDir()
  const host = { url: 'http://127.0.0.1:1', token: 't', pid: process.ppid, instance }
  writeFiles(dir, { [`instances/${instance || 'x'}`]: '', 'hosts/1.json': JSON.stringify(host) })
  expect([instancesIn(dir, THIS_INSTANCE).stateOf(instance), announcedHosts(dir)]).toEqual(['gone', []])
})

test('the locks of killed hosts are cleared away, and no others', async () => {
  const dir = tempDir()
  const [running, killed] = [await otherHost(dir), await otherHost(dir)]
  await killed.kill()
  for (const { instance } of [running, killed]) utimesSync(join(dir, 'instances', instance), 0, 0)
  lockInstance(dir, THIS_INSTANCE)()
  expect(readdirSync(join(dir, 'instances'))).toEqual([running.instance])
})
