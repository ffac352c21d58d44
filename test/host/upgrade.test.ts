// What each released format stored, opened by this build. scripts/record-release.ts makes the recordings.

import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { removeDir } from '../../rig/files.ts'
import { deserialize, restore } from '../../rig/recording.ts'
import { signedFetch } from '../../rig/sign-in.ts'
import { writeFiles } from '../support/files.ts'
import { addProvider, defaultToTextOnly } from '../support/providers.ts'
import { ownWorld } from '../support/world.ts'

const RELEASES = join(import.meta.dirname, '../releases')

async function upgraded(name: string, beforeStart?: (dataDir: string) => void) {
  const world = await ownWorld()
  const [recording, dataDir] = [
    deserialize(readFileSync(join(RELEASES, name), 'utf8'), world),
    join(world.home, 'tandem'),
  ]
  await defaultToTextOnly(world)
  await addProvider(world, 'eye')
  const session = await world.session(recording.workspace, {
    id: recording.session,
    workspace: join(world.dir, 'workspace 1'),
  })
  await session.prompt('hello')
  await world.restart('SIGTERM', () => {
    removeDir(dataDir)
    restore(dataDir, recording.stored)
    beforeStart?.(dataDir)
  })
  await expect.poll(async () => (await session.trail()).ready).toBe(true)
  return { ...recording, world, session, dataDir }
}

test.each(readdirSync(RELEASES))(
  '%s opens whole, and what was waiting reaches the model once',
  async (name) => {
    const { world, session, dataDir, answers, stored } = await upgraded(name)
    // The one default that has been corrected. The recorded person had not set it.
    expect(stored['settings.json']).not.toContain('awayAfterMin')
    answers['/settings'].settings.notify.awayAfterMin = 3
    for (const [route, answer] of Object.entries<any>(answers))
      expect(await world.get(route)).toMatchObject(answer)
    const { features, problems } = await world.get<any>('/health')
    expect([problems, Object.values<any>(features).filter(({ state }) => state === 'failed')]).toEqual([
      [],
      [],
    ])
    expect(readFileSync(join(dataDir, 'settings.json'), 'utf8')).toBe(stored['settings.json'])
    expect((await session.command('/trail recent'))?.text).toMatch(/plan\.md/)

    const [{ looks }, { pasted }] = [
      await world.get<any>('/screen/looks'),
      await world.get<any>(`/vision/pasted?session=${session.id}`),
    ]
    const served = await Promise.all(
      [`screen/looks/${looks[0].id}/picture`, `vision/pasted/${pasted[0].id}`].map(async (path) => ({
        base64: Buffer.from(await (await signedFetch(`${world.dsh.url}/tandem/${path}`)).bytes()).toString(
          'base64',
        ),
      })),
    )
    expect(Object.values(stored)).toEqual(expect.arrayContaining(served))

    const { notices, requests } = await session.prompt('continue')
    for (const told of [
      '-budget 100\n+budget 250',
      'created "新文件.txt"',
      'Note: Too long. 太长了。',
      '"chart.png"',
      'A plan in an editor.',
    ])
      expect(notices.filter((notice) => notice.includes(told))).toHaveLength(1)
    expect(JSON.stringify(requests)).toContain('Be brief. 简短。')
    expect(notices.join()).not.toContain('For me alone')
    await world.restart()
    expect((await session.prompt('again')).notices).toEqual(notices)
    const next = await world.session({}, { workspace: session.workspace })
    expect((await next.prompt('hello')).notices).toEqual([expect.stringContaining('node total.mjs')])
  },
)

test("after a reboot, what a crashed dsh left is taken up, though its process id is another program's", async () => {
  let picture = ''
  const { world, session } = await upgraded('format-1.json', (dataDir) => {
    picture = join(dataDir, '../left-behind.png')
    writeFiles(dataDir, { '../left-behind.png': 'x' })
    const database = new DatabaseSync(join(dataDir, 'tandem.db'))
    database.prepare('INSERT INTO side_pictures VALUES (?, 0)').run(picture)
    database.prepare("INSERT OR REPLACE INTO lease VALUES (1, 'old', 0, ?)").run(Date.now())
    for (const table of ['side_pictures', 'lease', 'trail_bindings', 'session_holders'])
      database.exec(`UPDATE ${table} SET pid = ${process.pid}`)
    database.close()
  })
  expect((await world.request('/trail/flush', 'POST', {})).body).toMatchObject({
    session: session.id,
    result: 'woken',
  })
  expect((await world.health('trail'))?.reason).not.toContain('Another dsh')
  await expect.poll(() => existsSync(picture)).toBe(false)
})
