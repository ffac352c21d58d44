import { appendFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { many, typingIn, watched } from '../../support/engine.ts'

const mention = (name: string) => `1 file kept changing, so further changes may go unreported: "${name}"`

function every(ms: number, write: (count: number) => void) {
  let count = 0
  const timer = setInterval(() => write(++count), ms)
  onTestFinished(() => clearInterval(timer))
  return () => clearInterval(timer)
}

test('a log is mentioned once, never as the person’s, until they unmute it', async () => {
  const trail = await watched({ 'dev.log': 'start\n', 'a.txt': 'old\n' })
  trail.sample = typingIn('me@desk: ~/project')
  every(100, (count) => appendFileSync(trail.at('dev.log'), `GET /${count}\n`))
  await expect.poll(async () => (await trail.view()).muted).toEqual([trail.at('dev.log')])
  expect(await trail.deliver()).toBe(mention('dev.log'))
  await sleep(300)
  trail.write({ 'a.txt': 'new\n' })
  expect(await trail.deliver()).toBe('modified "a.txt" (by the user)\n@@ -1,1 +1,1 @@\n-old\n+new')

  expect(trail.engine.unmute(trail.at('dev.log'))).toBe(true)
  for (const _delivery of [1, 2]) {
    await expect.poll(trail.pending).toContain('modified dev.log')
    expect(await trail.deliver()).toMatch(/^modified "dev.log" .*unknown author[^]*\+GET/)
  }
  expect((await trail.view()).muted).toEqual([])
})

test('a file of any name is muted by its pace, and its net change is told once it rests', async () => {
  const trail = await watched({ 'state.json': '0\n' })
  trail.sample = typingIn('me@desk: ~/project')
  const stop = every(80, (count) => trail.write({ 'state.json': `${count}\n` }))
  await expect.poll(async () => (await trail.view()).muted).toHaveLength(1)
  expect(await trail.deliver()).toBe(mention('state.json'))
  stop()
  trail.write({ 'state.json': 'last\n' })
  await expect.poll(trail.pending, { timeout: 20_000 }).toEqual(['modified state.json'])
  expect(await trail.deliver()).toMatch(/^.*unknown author\)\n.*\n-0\n\+last$/)
})

test.each([
  ['typing in it', typingIn('a.txt - editor'), false],
  ['sending a message after each', undefined, true],
])('a person who saves a file very often, %s, does not mute it', async (_name, sample, prompts) => {
  const trail = await watched({ 'a.txt': '' })
  trail.sample = sample
  let told = ''
  for (let count = 1; count <= 25; count++) {
    appendFileSync(trail.at('a.txt'), `line ${count}\n`)
    await sleep(100)
    if (prompts) told += await trail.deliver()
  }
  expect((told + (await trail.deliver())).match(/\+line/g)).toHaveLength(25)
})

test('each of the agent’s commands may write a log once', async () => {
  const trail = await watched()
  for (const run of [1, 2, 3]) {
    const finish = trail.agentStarts(`npm test ${run} > test.log`)
    trail.write({ 'test.log': `run ${run}\n` })
    await finish()
    expect(await trail.deliver()).toBe('')
  }
})

test('a root comes and goes without the others being read again, and its room is given back', async () => {
  const trail = await watched({
    'a.txt': 'old\n',
    ...many(
      2000,
      (index) => `../large/${index}.txt`,
      () => crypto.randomUUID().repeat(3) + crypto.randomUUID(),
    ),
  })
  const [own] = trail.plan.bindings
  const size = () =>
    ['', '-wal'].reduce((sum, suffix) => sum + statSync(join(trail.dataDir, `trail.db${suffix}`)).size, 0)
  trail.engine.follow({
    ...trail.plan,
    bindings: [own, { session: 't', roots: [trail.at('../large')], since: 0 }],
  })
  expect([(await trail.view('t')).ready, (await trail.view()).ready]).toEqual([false, true])
  await trail.engine.untilReady('t', 20_000)
  const full = size()
  await trail.follow({ bindings: [own] })
  await expect.poll(size).toBeLessThan(full / 4)
  trail.write({ 'a.txt': 'new\n' })
  expect(await trail.deliver()).toContain('-old\n+new')
})

test('a file that keeps growing is not the person’s for their typing in a terminal, and a rotated log is litter', async () => {
  const trail = await watched({ 'output.txt': 'start\n' })
  trail.sample = typingIn('me@desk: ~/project')
  for (const line of ['one', 'two']) {
    await sleep(100)
    appendFileSync(trail.at('output.txt'), `${line}\n`)
    await trail.settle()
  }
  trail.write({ 'dev.log.1': 'old lines\n' })
  expect(await trail.deliver()).toMatch(
    /^modified "output.txt" .*unknown author\)\n.*\n start\n\+one\n\+two$/,
  )
})
