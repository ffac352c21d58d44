import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, inject, onTestFinished, test } from 'vitest'
import { dshPlugin, runDsh } from '../../rig/install.ts'
import { startModel } from '../../rig/model.ts'
import { freshCheckout } from '../support/checkout.ts'
import { tempDir, writeFiles } from '../support/files.ts'
import { call, isolatedEnv, ownWorld } from '../support/world.ts'

const addTarball = (home: string, profile = 'web') => dshPlugin(home, profile, ['add', inject('tarball')])
const READ = call('read', { file_path: 'a.txt' })

test('field cases 32, 36 and 38: the tarball installs unasked, and its sessions outlive it', async () => {
  const world = await ownWorld({ bundle: 'none', prepare: addTarball })
  const profile = join(world.home, 'profiles/web')
  expect(readFileSync(join(profile, 'pnpm-workspace.yaml'), 'utf8')).not.toContain('allowBuilds')
  expect(readdirSync(join(profile, 'node_modules'))).not.toContain('@deepseek-ai')

  const session = await world.session({ 'a.txt': 'old\n' })
  await session.command('/trail bind')
  await session.edit({ 'a.txt': 'new\n' })
  const used = await session.prompt('continue', READ)
  expect(used).toMatchObject({
    outcome: 'completed',
    notices: [expect.stringContaining('+new')],
    results: [expect.stringContaining('new')],
  })
  expect(await session.lens()).toMatchObject({ state: 'done' })

  await world.restart('SIGTERM', () => dshPlugin(world.home, 'web', ['remove', 'dsh-tandem']))
  expect(await session.command('/trail status')).toBeUndefined()
  expect(await session.prompt('go on', READ)).toMatchObject({
    outcome: 'completed',
    notices: used.notices,
    results: [...used.results, ...used.results],
  })
})

test('field case 38: a git URL installs in one command', { timeout: 600_000 }, async (context) => {
  const url = `git+${pathToFileURL(await freshCheckout(context)).href}`
  const world = await ownWorld({
    bundle: 'none',
    prepare: (home) => dshPlugin(home, 'web', ['add', `--allow-build=dsh-tandem@${url}`, url]),
  })
  const session = await world.session({ 'a.txt': 'old\n' })
  await session.command('/trail bind')
  await session.edit({ 'a.txt': 'new\n' })
  expect((await session.prompt('continue')).notices).toEqual([expect.stringContaining('-old\n+new')])
})

test('field case 37: it boots beside a bundle whose rows are named like our features', async () => {
  const stub = tempDir()
  writeFiles(stub, {
    'package.json': JSON.stringify({
      name: 'stub',
      version: '1.0.0',
      type: 'module',
      main: 'index.js',
      dsh: { bundle: { patch: './patch.yml' } },
    }),
    'index.js': 'export function apply() { console.log("stub row started") }',
    'patch.yml': JSON.stringify([
      { insert: ['notify', 'vision', 'trail', 'lens'].map((id) => ({ id, name: 'stub' })) },
    ]),
  })
  const world = await ownWorld({
    bundle: 'none',
    prepare: (home) => addTarball(home).then(() => dshPlugin(home, 'web', ['add', `file:${stub}`])),
  })
  expect(world.dsh.output().match(/stub row started/g)).toHaveLength(4)
  expect(await world.health('trail')).toEqual({ state: 'on' })
})

test('the headless profile, which has no web server, runs and exits', async () => {
  const dir = tempDir()
  const home = join(dir, 'home')
  writeFiles(dir, { 'a.txt': 'from the file\n' })
  await addTarball(home, 'headless')
  const model = await startModel(({ messages }) =>
    messages.at(-1)?.role === 'tool' ? { text: `Read: ${messages.at(-1)?.content}` } : READ,
  )
  onTestFinished(model.close)

  const env = { ...isolatedEnv(dir), ...model.env }
  const output = await runDsh(home, ['--profile', 'headless', 'read a.txt'], {
    cwd: dir,
    env,
  })
  expect(output).toContain('from the file')
  expect(output).not.toContain('dsh-tandem')
  expect(readdirSync(join(home, 'tandem'), { recursive: true })).toEqual([
    'instances',
    'review',
    'tandem.db',
    'trail.db',
    'review/copies',
    'review/review.db',
  ])
})
