import { expect, test } from 'vitest'
import { createPublisher } from '../../../src/features/inbox/phone/publisher.ts'
import { topicOf } from '../../../src/features/inbox/phone/topic.ts'
import { startEndpoint } from '../../support/alerts.ts'
import { testScope } from '../../support/scope.ts'

test('a push is withdrawn although the server fails at first', async () => {
  const { url, requests } = await startEndpoint(503)
  const publisher = createPublisher(testScope().scope, topicOf(`${url}/dsh`), () => {})
  expect(await publisher.withdraw('abc')).toBeUndefined()
  expect(requests.map((each) => each.url)).toEqual(['/dsh/abc', '/dsh/abc'])
})

test('it is still withdrawn as the inbox stops', async () => {
  const [{ url, requests }, { scope }] = [await startEndpoint(), testScope()]
  await scope.close()
  await createPublisher(scope, topicOf(`${url}/dsh`), () => {}).withdraw('abc')
  expect(requests).toHaveLength(1)
})

test('a withdrawal that gets through ends the warning of a failed push', async () => {
  const [{ url }, problems] = [await startEndpoint(403), [] as boolean[]]
  const publisher = createPublisher(testScope().scope, topicOf(`${url}/dsh`), (why) =>
    problems.push(Boolean(why)),
  )
  await publisher.publish({ title: 'Needs you', message: 'ls' })
  await publisher.withdraw('abc')
  expect(problems).toEqual([true, false])
})
