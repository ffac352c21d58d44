import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createLease } from '../../../src/core/storage/lease.ts'
import { appendLog, createLog } from '../../../src/core/storage/log.ts'
import { openStore } from '../../../src/core/storage/store.ts'
import { tempDir } from '../../support/files.ts'
import { testScope } from '../../support/scope.ts'

let opened = 0

/** Each is another instance, with this process's id. */
function open(dir = tempDir()) {
  const store = openStore(dir, {}, `${process.pid}-${++opened}`)
  onTestFinished(store.close)
  return store
}

const STEPS = ['CREATE TABLE notes (text TEXT)', 'ALTER TABLE notes ADD COLUMN pinned INTEGER DEFAULT 0']

test('migrations run once, in order, and keep the data', () => {
  const dir = tempDir()
  const old = open(dir)
  old.migrate('notes', STEPS.slice(0, 1))
  old.run('INSERT INTO notes VALUES (?)', "it's mine")
  const store = open(dir)
  store.migrate('notes', STEPS)
  store.migrate('notes', STEPS)
  expect(store.all('SELECT * FROM notes')).toEqual([{ text: "it's mine", pinned: 0 }])
  expect(store.get('PRAGMA journal_mode')).toEqual({ journal_mode: 'wal' })
})

test('a failing migration changes nothing, and data from a newer release is left alone', () => {
  const store = open()
  expect(() => store.migrate('notes', [STEPS[0], 'NOT SQL'])).toThrow('syntax')
  store.migrate('notes', STEPS)
  expect(() => store.migrate('notes', STEPS.slice(0, 1))).toThrow('newer dsh-tandem')
})

test('the lease has one holder, and passes on when that one lets go', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const dir = tempDir()
  const hosts = [open(dir), open(dir)].map((store) => {
    const host = { ...testScope(), heard: [] as unknown[] }
    createLease(store).want(host.scope, (other) => host.heard.push(other))
    return host
  })
  await vi.advanceTimersByTimeAsync(60_000)
  await hosts[0].scope.close()
  await vi.advanceTimersByTimeAsync(2000)
  expect(hosts.map(({ heard }) => heard)).toEqual([[undefined], [process.pid, undefined]])
})

test('logs rotate within a bound, hide secrets and never throw', () => {
  const dir = tempDir()
  const file = join(dir, 'logs/a.log')
  for (let index = 0; index < 20; index++) appendLog(file, 'x'.repeat(1024 * 1024))
  expect(readdirSync(join(dir, 'logs'))).toEqual(['a.log', 'a.log.1', 'a.log.2'])
  expect(statSync(file).size).toBeLessThan(4 * 1024 * 1024)

  createLog(join(dir, 'b.log'))('trail', 'token=abc123\nforged entry')
  expect(readFileSync(join(dir, 'b.log'), 'utf8')).toMatch(/Z trail: token=\[redacted]\n {2}forged entry\n$/)
  expect(appendLog(join(file, 'below-a-file'), 'x')).toBe(false)
})

test('a database that is damaged past its first pages is set aside too', () => {
  const dir = tempDir()
  openStore(dir).close()
  const file = join(dir, 'tandem.db')
  writeFileSync(file, readFileSync(file).fill(0x5a, 8192))
  const store = open(dir)
  expect(store.problem?.en).toContain('kept as')
  expect(store.file).toBe(file)
})
