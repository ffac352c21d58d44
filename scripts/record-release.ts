// Usage: node scripts/record-release.ts COMMIT FORMAT
// Builds a released commit, uses each feature that stores something, and saves the result for the upgrade test.

import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { startDesk } from '../rig/desk.ts'
import { makeTempDir, removeDir } from '../rig/files.ts'
import { installDsh } from '../rig/hosts.ts'
import { checkOut, installBundle } from '../rig/install.ts'
import { startProvider } from '../rig/provider.ts'
import { serialize, storedIn } from '../rig/recording.ts'
import type { Session } from '../rig/session.ts'
import { signedFetch } from '../rig/sign-in.ts'
import { waitFor } from '../rig/wait.ts'
import { createWorld, shell, type World } from '../rig/world.ts'
import { PROJECT_ROOT } from './bundle.ts'

const SESSION = 'session-00000000-0000-4000-8000-000000000001'
const FILES = { 'plan.md': 'budget 100\n预算\n', 'total.mjs': 'console.log(3)\n' }
const EDITED = { 'plan.md': 'budget 250\n预算\n', '新文件.txt': 'new\n' }
const ROUTES = ['trail', 'lessons', 'notes', 'vision/pasted'].map((name) => `/${name}?session=${SESSION}`)

async function storeSomethingOfEach(world: World, session: Session): Promise<void> {
  await world.set({
    trail: { maxEntries: 7, ignore: ['*.bak'], humanWindowSec: 3600 },
    persona: { text: 'Be brief. 简短。' },
    vision: { model: 'eye/m' },
    bridge: { enabled: true, session: session.id },
    screen: { enabled: true, intervalSec: 3600 },
  })
  await session.command('/trail bind')
  await session.prompt('Add it up', shell('nodez total.mjs'), shell('node total.mjs'))
  const [lesson] = await waitFor('a lesson', async () =>
    (await session.lessons())[0]?.fix ? session.lessons() : undefined,
  )
  await world.request(`/lessons/${lesson?.id}`, 'PATCH', { pinned: true })
  await session.edit(EDITED)
  await world.request('/notes', 'POST', { session: session.id, text: 'Too long. 太长了。', quote: 'Done.' })
  await world.request('/notes', 'POST', { session: session.id, text: 'For me alone.', private: true })
  await signedFetch(`${world.dsh.url}/tandem/vision/pasted?session=${session.id}&name=chart.png`, {
    method: 'POST',
    headers: { 'content-type': 'application/octet-stream' },
    body: await sharp({ create: { width: 32, height: 32, channels: 3, background: 'teal' } })
      .png()
      .toBuffer(),
  })
  await world.request('/screen/look', 'POST', {})
  const { looks } = await world.get<{ looks: { id: string }[] }>('/screen/looks')
  await world.request(`/screen/looks/${looks[0]?.id}`, 'PATCH', { rating: 'good' })
  await session.command('/trail recent')
}

const [commit, format] = process.argv.slice(2)
if (!commit || !format) throw new Error('Usage: node scripts/record-release.ts COMMIT FORMAT')
const project = await checkOut(commit, makeTempDir())
await installDsh()
const desk = await startDesk({ windowManager: true, size: '320x200' })
const world = await createWorld({ env: desk.env, prepare: (home) => installBundle(home, project) })
const eye = await startProvider(world, 'eye')
try {
  eye.answers.push({ text: 'SEEN: A plan in an editor.\nSAY: That budget has grown.' })
  await Promise.all([desk.show('editor', 'plan.md'), desk.press()])
  await storeSomethingOfEach(world, await world.session(FILES, { id: SESSION }))
  const answers: Record<string, unknown> = {}
  for (const route of ['/settings', '/screen/looks', ...ROUTES]) answers[route] = await world.get(route)
  await world.dsh.stop()
  const recording = { commit, recordedAt: Date.now(), session: SESSION, workspace: { ...FILES, ...EDITED } }
  writeFileSync(
    join(PROJECT_ROOT, `test/releases/format-${format}.json`),
    serialize({ ...recording, stored: storedIn(world), answers }, world),
  )
} finally {
  eye.close()
  await world.close()
  desk.close()
  removeDir(project)
}
