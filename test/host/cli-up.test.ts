import { chmodSync, readdirSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, inject, onTestFinished, test } from 'vitest'
import { chosenHost } from '../../rig/hosts.ts'
import { startEndpoint } from '../support/alerts.ts'
import { freePort, tandem } from '../support/cli.ts'
import { tempDir, writeFiles } from '../support/files.ts'
import { isOldHost } from '../support/hosts.ts'
import { ownWorld } from '../support/world.ts'

/** An empty home with spaces in its path, and dsh on the PATH. */
async function newcomer() {
  const model = await startEndpoint()
  const dir = tempDir()
  writeFiles(dir, { 'my bin/dsh': `#!/bin/sh\nexec "${chosenHost().command.join('" "')}" "$@"\n` })
  chmodSync(join(dir, 'my bin/dsh'), 0o755)
  const home = join(dir, 'my 主目录')
  const program = join(inject('templateHome'), 'profiles/web/node_modules/dsh-tandem/lib/cli.js')
  // npm and pnpm need the real home folder, for their settings and caches.
  const env = {
    HOME: process.env.HOME,
    PATH: [join(dir, 'my bin'), process.env.PATH].join(delimiter),
    DSH_TELEMETRY_DISABLED: '1',
    DEEPSEEK_BASE_URL: model.url,
  }
  return {
    home,
    up: (...args: string[]) => tandem(home, ['up', ...args, '--json'], { program, env, cwd: dir }),
  }
}

test(
  'up installs, starts and checks; again, it only restarts; and --stop stops',
  { timeout: 300_000 },
  async () => {
    const [{ home, up }, port] = [await newcomer(), await freePort()]
    onTestFinished(() => up('--stop', port).then(() => {}))
    expect((await up('--no-install', port)).json.error).toContain('Tandem is not installed')

    const first = await up(port)
    expect(first).toMatchObject({
      code: 0,
      err: expect.stringMatching(/Packing[^]*Installing[^]*Starting[^]*guard/),
    })
    expect(first.json).toMatchObject({
      installed: true,
      // On newer hosts it signs a browser in.
      url: expect.stringMatching(`^http://127.0.0.1:${port}${isOldHost() ? '$' : '/\\?token='}`),
      faults: [],
      features: { trail: { state: 'on' } },
    })
    const second = await up(port)
    expect(second.json).toMatchObject({ ok: true, installed: false })
    expect(second.json.pid).not.toBe(first.json.pid)
    expect(readdirSync(join(home, 'profiles/web/tandem-packed'))).toHaveLength(1)

    writeFiles(home, { 'profiles/web/cordis.patch.yml': '- [' })
    expect((await up('--no-install', port)).json.error).toContain('cordis.patch.yml cannot be read')
    expect((await fetch(second.json.url, { redirect: 'manual' })).status).toBeLessThan(400)

    writeFiles(home, { 'profiles/web/cordis.patch.yml': '[]', 'tandem/settings.json': '{' })
    const broken = await up('--no-install', port)
    expect(broken).toMatchObject({ code: 1, json: { faults: [expect.stringContaining('settings.json')] } })
    expect([(await up('--stop', port)).json, (await up('--stop', port)).json]).toEqual([
      { ok: true, stopped: broken.json.pid },
      { ok: true, stopped: null },
    ])
    await expect(fetch(first.json.url)).rejects.toThrow('fetch failed')

    writeFiles(home, {
      'profiles/web/cordis.patch.yml': '- insert: [{ id: fatal, name: ./fatal.mjs }]',
      'profiles/web/fatal.mjs': 'process.exit(1)',
    })
    expect((await up('--no-install', port)).json.error).toMatch(/dsh did not come up[^]*dsh-\d+\.log/)
  },
)

test("a port that another program or another home's dsh holds is refused, whatever hosts/ claims", async () => {
  const [{ home, up }, other, { url }] = [await newcomer(), await ownWorld(), await startEndpoint()]
  for (const [address, pid] of [
    [url, process.pid],
    [other.dsh.url, other.dsh.pid],
  ] as const) {
    writeFiles(home, { [`tandem/hosts/${pid}.json`]: JSON.stringify({ url: address, pid, token: 'stale' }) })
    for (const more of [[], ['--stop']])
      expect(await up(new URL(address).port, ...more)).toMatchObject({
        code: 1,
        json: { error: expect.stringContaining('Nothing was stopped') },
      })
  }
  expect([process.kill(other.dsh.pid, 0), readdirSync(home)]).toEqual([true, ['tandem']])
})
