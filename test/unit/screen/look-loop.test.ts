import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test, vi } from 'vitest'
import { waitFor } from '../../../rig/wait.ts'
import { connectCamera } from '../../../src/features/screen/camera/index.ts'
import { createLookLoop } from '../../../src/features/screen/look-loop.ts'
import { createLookRunner } from '../../../src/features/screen/run-look.ts'
import { createSchedule } from '../../../src/features/screen/schedule.ts'
import { screenSettings } from '../../../src/features/screen/settings.ts'
import { skipFor } from '../../../src/features/screen/skips.ts'
import { tempDir, writeFiles } from '../../support/files.ts'
import { testScope } from '../../support/scope.ts'

const MINUTE = 60_000

function fakeClock() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] })
  onTestFinished(() => void vi.useRealTimers())
}

function watchWith(cameraOf) {
  fakeClock()
  const { scope } = testScope()
  const presence = { idleMs: 0, locked: false }
  const problems = new Set<string | undefined>()
  const host: any = { sessions: { busyMs: () => 0 }, models: { maxPictureSide: () => 2000 } }
  const settings = screenSettings.parse({})
  const common = { dailyBudget: { add() {} }, settings: () => settings }
  const runner = createLookRunner({
    ...common,
    host,
    camera: cameraOf(scope),
    presence: async () => presence,
  } as any)
  const onProblem = (problem) => problems.add(problem?.en)
  const loop = createLookLoop({
    ...common,
    scope,
    runner,
    recipient: async () => ({ bridge: { isSpeaking: () => false } }) as any,
    onProblem,
    onChange() {},
  })
  return { presence, problems, settings, loop }
}

test('field case 3: eight locked hours cause no capture, and no burst follows', async () => {
  const shoot = vi.fn(async () => 'unchanged')
  const { presence } = watchWith(() => ({ shoot }))
  await vi.advanceTimersByTimeAsync(2 * MINUTE)
  presence.locked = true
  await vi.advanceTimersByTimeAsync(8 * 60 * MINUTE)
  expect(shoot).toHaveBeenCalledTimes(2)
  presence.locked = false
  await vi.advanceTimersByTimeAsync(MINUTE)
  expect(shoot).toHaveBeenCalledTimes(3)
})

test('while it is paused, nothing is captured', async () => {
  const shoot = vi.fn(async () => 'unchanged')
  const { settings } = watchWith(() => ({ shoot }))
  settings.paused = true
  await vi.advanceTimersByTimeAsync(60 * MINUTE)
  settings.paused = false
  await vi.advanceTimersByTimeAsync(MINUTE)
  expect(shoot).toHaveBeenCalledTimes(1)
})

test('field case 4: a capture process that exits at once is tried ever more slowly, then no more, with one explanation', async () => {
  const dir = tempDir()
  writeFiles(dir, {
    'camera.cjs': `require('fs').appendFileSync(__dirname + '/launches', 'x')`,
    launches: '',
  })
  const { loop, problems } = watchWith((scope) =>
    connectCamera(scope, pathToFileURL(join(dir, 'camera.cjs'))),
  )
  const minutes: number[] = []
  for (let minute = 1; minute <= 200; minute++) {
    await vi.advanceTimersByTimeAsync(MINUTE)
    if (loop.isLooking()) minutes.push(minute)
    await waitFor('the process to exit', () => !loop.isLooking())
  }
  expect(minutes).toEqual([1, 2, 4, 8, 16, 32, 64])
  expect(readFileSync(join(dir, 'launches'), 'utf8')).toHaveLength(7)
  const cause = "Tandem's helper process does not start (exit code 0)."
  expect([...problems]).toEqual([cause, expect.stringMatching(/code 0\)\. After several tries/)])
})

test('looks keep their beat however long each takes, and one that was slept through is not made up for', async () => {
  fakeClock()
  const times: number[] = []
  const task = () =>
    new Promise<undefined>(
      (resolve) => (
        times.push(performance.now() / 1000),
        setTimeout(resolve, times.length === 2 ? 70_000 : 7000)
      ),
    )
  createSchedule(testScope().scope, () => MINUTE, task).restart()
  await vi.advanceTimersByTimeAsync(4 * MINUTE)
  expect(times).toEqual([60, 120, 240])
  const awake = performance.now.bind(performance)
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => awake() + 100 * MINUTE)
  await vi.advanceTimersByTimeAsync(2 * MINUTE)
  clock.mockRestore()
  await vi.advanceTimersByTimeAsync(7000)
  expect(times.slice(3)).toEqual([6300, 6360])
})

test('a look that is asked for ignores idleness, but neither a lock nor a missing permission', () => {
  const idle = { idleMs: 9e9, locked: false }
  expect([skipFor(idle, undefined), skipFor(idle, MINUTE), skipFor(undefined, MINUTE)]).toEqual([
    undefined,
    'away',
    'presence-unknown',
  ])
  expect(
    [{ locked: true }, { titlesAllowed: false }].map((more) => skipFor({ ...idle, ...more }, undefined)),
  ).toEqual(['locked', 'no-permission'])
})
