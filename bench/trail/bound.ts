import type { Session } from '../../rig/session.ts'
import { waitFor } from '../../rig/wait.ts'
import type { World } from '../../rig/world.ts'
import type { TrailView } from '../../src/features/trail/contract.ts'

export const PATIENT = { timeout: 600_000, interval: 500 }

export const viewOf = (world: World, { id }: Session): Promise<TrailView> =>
  world.get(`/trail?brief=1&session=${id}`)

/** A new session that is bound and has its baselines. */
export async function bound(world: World, ...args: Parameters<World['session']>): Promise<Session> {
  const session = await world.session(...args)
  await world.request('/trail/bind', 'POST', { session: session.id })
  await waitFor('the baselines', async () => (await viewOf(world, session)).ready, {
    ...PATIENT,
    interval: 20,
  })
  return session
}
