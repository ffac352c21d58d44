import { expect, test } from 'vitest'
import { createPublisher } from '../../../src/features/inbox/phone/publisher.ts'
import { topicOf } from '../../../src/features/inbox/phone/topic.ts'
import { startEndpoint } from '../../support/alerts.ts'
import { testScope } from '../../support/scope.ts'

test('a push is withdrawn although the server fails for longer than an alert is tried', async () => {
  const { url, requests } = await startEndpoint(503, 503, 503)
  const publisher = createPublisher(testScope().scope, topicOf(`${url}/dsh`), () => {})
  expect(await publisher.withdraw('abc')).toBeUndefined()
  expect(requests.map((each) => each.url)).toEqual(Array(4).fill('/dsh/abc'))
}, 60_000)

test('it is still withdrawn as the inbox stops', async () => {
  const [{ url, requests }, { scope }] = [await startEndpoint(), testScope()]
  await scope.close()
  await createPublisher(scope, topicOf(`${url}/dsh`), () => {}).withdraw('abc')
  expect(requests).toHaveLength(1)
})
