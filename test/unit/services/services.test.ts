import { expect, test, vi } from 'vitest'
import { createScope } from '../../../src/core/runtime/scope.ts'
import { verbatim } from '../../../src/core/text/language.ts'
import { parseHotkey } from '../../../src/desktop/hotkey.ts'
import { createPresence } from '../../../src/services/presence/index.ts'
import { sharedService } from '../../../src/services/shared.ts'
import { watched } from '../../support/engine.ts'

function newUser() {
  const [failures, problems] = [[] as unknown[], new Map()]
  const degrade = (cause, reason) => (reason ? problems.set(cause, reason.en) : problems.delete(cause))
  return { scope: createScope((error) => failures.push(error)), degrade, failures, problems }
}

test('a service starts with its first user, stops with its last, and shares its problems', async () => {
  const use = sharedService((self) => self)
  const [first, second, third] = [newUser(), newUser(), newUser()]
  const service = use(first)
  service.degrade('disk', verbatim('full'))
  expect(use(second)).toBe(service)
  await first.scope.close()
  expect([service.scope.closed, first.problems.size, [...second.problems]]).toEqual([
    false,
    0,
    [['disk', 'full']],
  ])
  await second.scope.close()
  expect([service.scope.closed, use(third).scope.closed, third.problems.size]).toEqual([true, false, 0])
})

test('a service that fails takes all of its users along, and the next user gets a new one', () => {
  const use = sharedService((self) => self)
  const users = [newUser(), newUser()]
  const [service] = users.map(use)
  service.scope.fail('broken')
  expect([users.map(({ failures }) => failures), use(newUser()).scope.closed]).toEqual([
    [['broken'], ['broken']],
    false,
  ])
})

test('presence has one helper for all, one measure of absence, and a hotkey that goes with its user', async () => {
  const state = { idleMs: 60_000, locked: false }
  const setHotkey = vi.fn(async () => {})
  const connect = vi.fn((_scope, _options) => ({
    presence: async () => state,
    setHotkey,
    tried: async () => {},
    askToCapture() {},
  }))
  const presence = createPresence(connect)
  expect([await presence.hasLeft(3_600_000), connect.mock.calls.length]).toEqual([true, 0])

  const [trail, screen, pressed] = [newUser(), newUser(), vi.fn()]
  await presence.useDesktop(trail.scope).setHotkey(parseHotkey('F2'), pressed)
  const { sample } = presence.useDesktop(screen.scope)
  expect([await presence.hasLeft(60_000), await presence.hasLeft(61_000), connect.mock.calls.length]).toEqual(
    [true, false, 1],
  )
  state.locked = true
  expect(await presence.hasLeft(3_600_000)).toBe(true)
  presence.reportFromPage('input')
  expect((await sample())!.idleMs).toBe(Infinity)
  expect(await presence.hasLeft(60_000)).toBe(false)

  const [[helperScope, { onHotkey }]] = connect.mock.calls
  onHotkey()
  await trail.scope.close()
  onHotkey()
  expect([pressed.mock.calls.length, setHotkey.mock.lastCall, helperScope.closed]).toEqual([
    1,
    [undefined],
    false,
  ])
  await screen.scope.close()
  expect(helperScope.closed).toBe(true)
})

test("a second consumer shares the trail's watcher, and goes on when the trail leaves", async () => {
  const seen: string[] = []
  const start = (workspace) => {
    const onChange = ({ current, verdictFor }) =>
      seen.push(
        `${verdictFor({ isOwn: () => true, humanWindowMs: 1 }).kind} ${workspace.texts.textOf(current)}`,
      )
    workspace.listen({ onChange, onOperation() {}, onOutput() {} })
    return { watch: workspace.watch }
  }
  const other = { migrations: [], textsInUse: 'SELECT NULL', start }
  const trail = await watched({ 'a.txt': 'old\n' }, undefined, {}, { other })
  trail.service.ask('other', 'watch', [{ roots: [trail.workspace], ignore: [], skipped: [], fresh: false }])
  trail.agentWrites('a.txt', 'old\n', 'agent\n')
  trail.write({ 'a.txt': 'mine\n' })
  expect(await trail.deliver()).toContain('-agent\n+mine')
  await trail.service.leave('trail')
  trail.write({ 'a.txt': 'later\n' })
  await expect.poll(() => seen).toEqual(['own agent\n', 'outside mine\n', 'outside later\n'])
})

test('a tool that does not say what it changed keeps an edit made just before it apart from its own', async () => {
  const trail = await watched({ 'a.txt': 'one\n\n\n\n\n\ntwo\n' })
  trail.write({ 'a.txt': 'mine\n\n\n\n\n\ntwo\n' })
  trail.service.writeStarted('call', [trail.at('a.txt')], true)
  trail.write({ 'a.txt': 'mine\n\n\n\n\n\nagent\n' })
  trail.service.writeFinished('call', 's', [{ path: trail.at('a.txt') }])
  expect((await trail.deliver()).match(/^[-+].*/gm)).toEqual(['-one', '+mine'])
})
