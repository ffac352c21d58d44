import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, test, vi } from 'vitest'
import { openStore } from '../../../src/core/storage/store.ts'
import { CACHE_TABLE, openCache } from '../../../src/features/vision/cache.ts'
import { pagesOf, regionOf, timesOf } from '../../../src/features/vision/choice.ts'
import { IMAGES_SENT, IMAGES_TABLE, openImageStore } from '../../../src/features/vision/image-store.ts'
import { createRequestDedupe } from '../../../src/features/vision/request-dedupe.ts'
import { tempDir } from '../../support/files.ts'
import { png } from '../../support/pictures.ts'

function storeWith(...steps: string[]) {
  const store = openStore(tempDir())
  store.migrate('vision', steps)
  return store
}

test.each([
  [pagesOf, '1-3,7', [1, 2, 3, 7]],
  [pagesOf, ' １－３，７ ', [1, 2, 3, 7]],
  [pagesOf, '2 – 3、3 1', [2, 3, 1]],
  [timesOf, '12.5, 1:05 1:00:00;3s', [12.5, 65, 3600, 3]],
  [timesOf, '１：０５', [65]],
  [regionOf, '[10, 20, 300, 0.5]', [10, 20, 300, 0.5]],
])('%o reads %j', (read, typed, expected) => {
  expect(read(typed)).toEqual(expected)
})

test.each([
  [pagesOf, ['0', '3-1', 'all', '1-', ',', '1.5']],
  [timesOf, ['-1', 'soon', '1-2', ' ']],
  [regionOf, ['1,2,3', '1,2,3,4,5', 'top', '-1,0,5,5', '0,0,Infinity,1']],
])('%o refuses what it cannot read, with an example', (read, inputs) => {
  for (const typed of inputs) expect(() => read(typed)).toThrow('Write it like')
})

test('a huge range of pages is listed only as far as its refusal needs', () => {
  expect(pagesOf('1-999999')).toHaveLength(9)
})

test('the cache keeps what was used last, within its bound', () => {
  let [bound, time] = [3500, 0]
  const cache = openCache(
    storeWith(CACHE_TABLE),
    () => bound,
    () => time++,
  )
  const put = (key, length = 1000) => cache.put(key, { text: 'x'.repeat(length), isCutOff: false, tokens: 9 })
  const kept = () => ['a', 'b', 'c', 'd', 'huge'].filter(cache.get)
  for (const key of ['a', 'b', 'c']) put(key)
  cache.get('a')
  put('d')
  put('huge', 4000)
  expect(kept()).toEqual(['a', 'c', 'd'])
  bound = 0
  cache.trim()
  expect(kept()).toEqual([])
})

test('shared work runs once, stops when its last caller has gone, and a failure is not remembered', async () => {
  const share = createRequestDedupe<object>()
  const work = vi.fn(
    (signal: AbortSignal) =>
      new Promise<object>((_resolve, reject) => signal.addEventListener('abort', reject)),
  )
  const callers = [new AbortController(), new AbortController()]
  const [first, second] = callers.map(({ signal }) => share('key', work, signal))
  const [[stop]] = work.mock.calls
  callers[0].abort()
  await expect(first).rejects.toThrow('Stopped')
  expect(stop.aborted).toBe(false)
  callers[1].abort()
  await expect(second).rejects.toThrow('Stopped')
  expect([stop.aborted, work.mock.calls.length]).toEqual([true, 1])
  expect(await share('key', async () => ({ fresh: true }), new AbortController().signal)).toEqual({
    fresh: true,
  })
})

test('a kept image waits until its message is logged, and is deleted with its folder once it is old', async () => {
  const dir = tempDir()
  const imageStore = openImageStore(storeWith(IMAGES_TABLE, IMAGES_SENT), dir)
  const image = await imageStore.keep('../../session', '../a.txt', await png())
  expect(image.path.slice(dir.length)).toMatch(/^.images.\w{16}.\w{12}\.png$/)
  imageStore.offer(image.id)
  for (const logged of [false, true]) {
    expect(imageStore.waiting(image.session)).toEqual([image])
    imageStore.setAside([image.id], 'message')
    imageStore.settle('message', logged)
  }
  expect(imageStore.waiting(image.session)).toEqual([])
  await imageStore.removeOlderThan(Date.now() - 60_000)
  expect(existsSync(image.path)).toBe(true)
  await imageStore.removeOlderThan(Date.now() + 1)
  expect([existsSync(dirname(image.path)), imageStore.find(image.id)]).toEqual([false, undefined])
})
