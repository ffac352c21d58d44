// Chromium with a window, on a desktop with a real notification daemon. Its sound card is a file.

import { statSync } from 'node:fs'
import { join } from 'node:path'
import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { QUIET, tabOf } from '../../rig/browser.ts'
import { writeFiles } from '../../rig/files.ts'
import { signInCookies } from '../../rig/sign-in.ts'
import { alertLog, onceIdle } from '../support/alerts.ts'
import { startDunst } from '../support/bus.ts'
import { tempDir } from '../support/files.ts'
import { needProgram } from '../support/programs.ts'
import { ownWorld } from '../support/world.ts'

test("the browser's notification reaches the desktop with a sound, and a click on it shows the session", async (context) => {
  const [{ env, shown, click }, world, home] = [await startDunst(context), await ownWorld(), tempDir()]
  const recording = join(home, 'sound.raw')
  writeFiles(home, {
    '.asoundrc': `pcm.!default { type file; slave.pcm null; file "|sh ${home}/record.sh" }`,
    // It keeps all but silence.
    'record.sh': `tr -d '\\0' >> ${recording}`,
  })
  const browser = await chromium.launchPersistentContext(join(home, 'profile'), {
    executablePath: needProgram(context, 'chromium'),
    args: [...QUIET, '--alsa-output-device=default'],
    headless: false,
    env: { ...env, HOME: home, PATH: process.env.PATH },
    permissions: ['notifications'],
  })
  onTestFinished(() => browser.close())
  const [front, other] = [await world.session(), await world.session()]
  await front.prompt('go')
  await browser.addCookies(signInCookies(world.dsh.url))
  const [page] = browser.pages()
  await page.goto(`${world.dsh.url}/?session=${front.id}`)
  // A page may make no sound before it has been clicked.
  await (await tabOf(page)).panel.getByRole('status').click()

  await other.prompt('go', onceIdle([page], { text: 'The 菜单 is ready.' }))
  await expect.poll(() => alertLog(world, other)).toMatchObject([{ via: 'browser' }])
  await expect.poll(() => statSync(recording).size).toBeGreaterThan(10_000)
  await click()
  await expect.poll(() => new URL(page.url()).searchParams.get('session')).toBe(other.id)
  expect(await shown()).toMatchObject([
    { title: 'Done: Scripted session', body: expect.stringContaining('The 菜单 is ready.') },
  ])
})
