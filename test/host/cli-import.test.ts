import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import iconv from 'iconv-lite'
import { expect, inject, test } from 'vitest'
import { signedFetch } from '../../rig/sign-in.ts'
import { tandem } from '../support/cli.ts'
import { tempDir, writeFiles } from '../support/files.ts'
import { png } from '../support/pictures.ts'
import { ownWorld } from '../support/world.ts'

const RULES = '别老提我的耳机。\n叫我哥哥，不要叫主人，晚上说话轻一点。'
const ROWS = `
- { id: aiwatch, config: { hotkey: F1 } }
- id: aiwatch
  name: dsh-aiwatch
  config:
    dirs: |
      ~/Desktop
      ~/文档
    injectEnabled: false
    injectMaxLines: 500
    hotkey:
    flushIdleSec: !!js 5 * 60
    dataDir: /var/watch-log
- insert:
    - { id: lens-row, name: dsh-task-lens, config: { showPanel: false, lessonsMax: 5, pollMs: 400 } }
`
const sighting = (at, analysis, more = {}) => JSON.stringify({ at, day: at.slice(0, 10), analysis, ...more })

/** A home in which dsh has never run. */
function homeWith(files) {
  const home = tempDir()
  writeFiles(home, files)
  const program = join(inject('templateHome'), 'profiles/web/node_modules/dsh-tandem/lib/cli.js')
  const settings = () => JSON.parse(readFileSync(join(home, 'tandem/settings.json'), 'utf8'))
  return { home, settings, run: (...args: string[]) => tandem(home, ['import', ...args], { program }) }
}

test("the rows of a patch file are brought over, what cannot be is named, and the person's own settings stay", async () => {
  const { home, run, settings } = homeWith({ 'profiles/old/cordis.patch.yml': ROWS })
  const { out } = await run('--profile', 'old', '--dry-run')
  expect(out).toMatch(
    /\+ aiwatch dirs → trail\.dirs[^]*- aiwatch injectMaxLines: trail\.maxEntries must be[^]*- aiwatch flushIdleSec: it is computed[^]*- aiwatch dataDir[^]*Nothing was changed/,
  )
  expect(existsSync(join(home, 'tandem'))).toBe(false)

  writeFiles(home, { 'tandem/settings.json': '{"lessons": {"maxEntries": 3}}' })
  expect((await run('--profile', 'old')).out).toContain('you have set lessons.maxEntries in Tandem')
  expect(settings()).toEqual({
    trail: { dirs: ['~/Desktop', '~/文档'], paused: true, hotkey: '' },
    lens: { enabled: false },
    lessons: { maxEntries: 3 },
  })
  expect((await run('--profile', 'old', '--json')).json).toMatchObject({
    ok: true,
    applied: false,
    settings: [],
  })
})

test.each([
  ['with a BOM and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
  ['in UTF-16', (text) => iconv.encode(text, 'utf-16')],
  ['in GBK', (text) => iconv.encode(text, 'gbk')],
])('files saved %s give the same result', async (_how, saved) => {
  const config =
    '{\n"sightShareMinGap": "2", // 每隔几秒钟看一次屏幕上的内容\n"confineManaged": true, "confineToScreen": false,\n}'
  const { run, settings } = homeWith({
    'dsh-pet/extras-config.json': saved(config),
    'dsh-pet/看图播报要求.md': saved(RULES),
  })
  expect((await run()).code).toBe(0)
  expect(settings()).toEqual({ screen: { intervalSec: 5, rules: RULES }, bridge: { keepOnScreen: 'off' } })
})

test.each([
  ['dsh-pet/extras-config.json', '{"screenshotKeep": 5', /extras-config\.json cannot be read.*line 1/],
  [
    'profiles/web/cordis.patch.yml',
    '- id: [aiwatch\nkey: secret-words',
    /cordis\.patch\.yml cannot be read.*line 2/,
  ],
  ['tandem/settings.json', '{"lens": 1}', /settings\.json cannot be read/],
])('a broken %s is named, and nothing is written', async (name, text, cause) => {
  const { home, run } = homeWith({ 'dsh-pet/看图播报要求.md': RULES, [name]: text })
  const { code, err } = await run()
  expect([code, err.includes('secret-words'), existsSync(join(home, 'tandem/tandem.db'))]).toEqual([
    1,
    false,
    false,
  ])
  expect(err).toMatch(cause)
})

test('a dry run leaves even a damaged database as it is', async () => {
  const { home, run } = homeWith({
    'dsh-pet/看图播报要求.md': RULES,
    'tandem/tandem.db': 'damaged '.repeat(99),
  })
  expect((await run('--dry-run')).code).toBe(0)
  expect(readFileSync(join(home, 'tandem/tandem.db'), 'utf8')).toBe('damaged '.repeat(99))
})

test('an empty id wins over the legacy title, and a screen that is on is not given a session', async () => {
  const cleared = homeWith({
    'dsh-pet/extras-config.json': '{"targetSessionId": "", "agentBridgeTarget": "Old"}',
  })
  expect((await cleared.run('--json')).json).toMatchObject({
    settings: [{ to: 'bridge.session', value: '' }],
    skipped: [],
  })
  const idle = homeWith({
    'dsh-pet/extras-config.json': '{"targetSessionId": "session-1"}',
    'tandem/settings.json': '{"screen": {"enabled": true}}',
  })
  await idle.run()
  expect(idle.settings().screen).toEqual({ enabled: true, paused: true })
})

test("dsh-pet-extras' settings, rules and archive reach a running dsh once, with Screen off and the originals as they were", async () => {
  const world = await ownWorld()
  const session = await world.session()
  await session.prompt('go')
  await world.dsh.call('session.rename', { sessionId: session.id, title: '桌宠' })
  const config = {
    agentBridgeEnabled: true,
    agentBridgeTarget: '桌宠',
    screenshotEnabled: true,
    screenshotWatchEnabled: true,
    screenshotIntervalSec: 20,
    sightShareMinGap: 120,
    lookLearnEnabled: true,
    confineToScreen: true,
  }
  const picture = await png()
  const originals = {
    'dsh-pet/extras-config.json': JSON.stringify(config),
    'dsh-pet/look-rules.txt': '少用感叹号，多用问句来开头。',
    'dsh-pet/视野/2025-03-02/a.png': picture,
    'dsh-pet/secret.png': picture,
    'dsh-pet/视野/index.jsonl': [
      sighting('2025-03-01T08:00:00.000Z', '很久以前，在写周报', { path: '../secret.png' }),
      '{"at": "2025-03',
      sighting('2025-03-02T08:00:00.000Z', '又在看猫咪视频', { path: '2025-03-02/a.png', rate: 'good' }),
    ].join('\n'),
  }
  writeFiles(world.home, originals)
  expect((await tandem(world.home, ['import'])).out).toMatch(
    /2 looks[^]*only you switch Screen on[^]*damaged lines: 2[^]*Imported/,
  )
  await expect
    .poll(() => world.get('/settings'))
    .toMatchObject({
      settings: {
        bridge: { enabled: true, session: session.id, keepOnScreen: 'unset' },
        screen: { enabled: false, intervalSec: 120, learn: true },
      },
    })
  expect((await tandem(world.home, ['import'])).out).toContain('Nothing is left to import')

  await world.restart()
  const { looks } = await world.get<any>('/screen/looks')
  expect(looks).toMatchObject([
    { seen: '又在看猫咪视频', rating: 'good', at: Date.parse('2025-03-02T08:00Z') },
    { seen: '很久以前，在写周报', file: '' },
  ])
  const stored = await signedFetch(`${world.dsh.url}/tandem/screen/looks/${looks[0].id}/picture`)
  expect([stored.headers.get('content-type'), Buffer.from(await stored.bytes())]).toEqual([
    'image/png',
    picture,
  ])
  expect(await world.get('/screen')).toMatchObject({
    state: 'off',
    learned: originals['dsh-pet/look-rules.txt'],
  })
  for (const [name, content] of Object.entries(originals))
    expect(readFileSync(join(world.home, name))).toEqual(Buffer.from(content))
})
