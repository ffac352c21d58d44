// Takes the manual's pictures from the packed bundle in the real dsh. Arguments name the scenes to take, or else all.

import { join } from 'node:path'
import { launchBrowser } from '../../rig/browser.ts'
import { startDesk } from '../../rig/desk.ts'
import { installDsh } from '../../rig/hosts.ts'
import { dshPlugin, pack } from '../../rig/install.ts'
import { startProvider } from '../../rig/provider.ts'
import { createWorld } from '../../rig/world.ts'
import { PROJECT_ROOT } from '../bundle.ts'
import * as chat from './chat.ts'
import { createStage, type Scene } from './stage.ts'
import * as work from './work.ts'

const SCENES: Record<string, Scene> = { ...work, ...chat }
const ALSO_IN_CHINESE = new Set(['trail', 'review', 'inbox'])

await installDsh()
const tarball = await pack(join(PROJECT_ROOT, '.cache/screenshots'))

async function take(scene: Scene, isChinese: boolean): Promise<void> {
  const desk = await startDesk({ windowManager: true })
  const world = await createWorld({
    prepare: (home) => dshPlugin(home, 'web', ['add', tarball]),
    env: desk.env,
  })
  const browser = await launchBrowser()
  const vision = await startProvider(world, 'my-provider')
  try {
    await scene(createStage(browser, isChinese, { world, desk, vision }))
  } finally {
    await browser.close()
    await world.close()
    vision.close()
    desk.close()
  }
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES)) {
  const scene = SCENES[name]
  if (!scene) throw new Error(`There is no scene "${name}". Choose from ${Object.keys(SCENES).join(', ')}.`)
  await take(scene, false)
  if (ALSO_IN_CHINESE.has(name)) await take(scene, true)
}
