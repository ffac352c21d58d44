import { writeFiles } from '../../rig/files.ts'
import { dshPlugin } from '../../rig/install.ts'
import { signedFetch } from '../../rig/sign-in.ts'

/** A `prepare` that adds the real dsh-pet. Its defaults would download Electron and ask for the account's balance. */
export async function withRealPet(home: string) {
  const pet = {
    id: 'main',
    name: 'Pet',
    size: 240,
    display: 'web',
    balanceEnabled: false,
    whisperEnabled: false,
    workStatusEnabled: true,
    position: { corner: 'top-right', marginX: 24, marginY: 200 },
  }
  writeFiles(home, { 'dsh-pet/main-config.json': JSON.stringify({ pets: [pet] }) })
  await dshPlugin(home, 'web', ['add', 'dsh-pet@0.2.11'])
}

export async function askPet(world, path: string, body?: object, method = body ? 'POST' : 'GET') {
  const response = await signedFetch(`${world.dsh.url}/dsh-pet-7340${path}`, {
    method,
    body: JSON.stringify(body),
  })
  return (await response.json()) as any
}

/** A new session, connected to the bridge. */
export async function bridged(world, settings = {}) {
  const session = await world.session({ 'a.txt': 'apples' })
  await world.set({ bridge: { enabled: false } })
  await world.set({ bridge: { enabled: true, session: session.id, waitSec: 90, ...settings } })
  return session
}

export const typedIn = async (session) =>
  (await session.events())
    .filter(({ type, data }) => type === 'user/message' && data.source.kind === 'user')
    .map(({ data }) => data.content[0].text)
