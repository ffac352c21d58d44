// A real X server whose screen is split into two displays.

import { expect, onTestFinished, test, vi } from 'vitest'
import { startDesk } from '../../../rig/desk.ts'
import { run } from '../../../rig/run.ts'
import { capture, listDisplays } from '../../../src/desktop/capture.ts'
import { mask } from '../../../src/features/screen/camera/masking.ts'
import { needProgram } from '../../support/programs.ts'

const [GREEN, MAGENTA] = [0x00ff00, 0xff00ff]
const DISPLAYS = [
  { left: 0, top: 0, width: 600, height: 620 },
  { left: 600, top: 200, width: 300, height: 420 },
]

function pixelsOf(colour: number, { rgba }) {
  let count = 0
  for (let at = 0; at < rgba.length; at += 4) count += Number(rgba.readUIntBE(at, 3) === colour)
  return count
}

test('an excluded window that lies across two displays is black on each', async (context) => {
  for (const program of ['xvfb', 'xdotool', 'openbox'] as const) needProgram(context, program)
  const xrandr = needProgram(context, 'xrandr')
  const desk = await startDesk({ windowManager: true, size: '900x620' })
  onTestFinished(desk.close)
  vi.stubEnv('DISPLAY', desk.env.DISPLAY).stubEnv('WAYLAND_DISPLAY', undefined)
  await desk.show('editor', 'plan.md')
  await desk.openBeside('vault', 'Bitwarden', MAGENTA)
  await desk.paint(GREEN)

  const greens = []
  for (const display of DISPLAYS) {
    // Xvfb has one output, and only the display that has it can be captured.
    const { left, top, width, height } = display
    await run(xrandr, ['--setmonitor', 'part', `${width}/1x${height}/1+${left}+${top}`, 'screen'])
    expect(await listDisplays()).toMatchObject([display])
    await expect.poll(async () => pixelsOf(MAGENTA, (await capture(''))!)).toBeGreaterThan(10_000)
    const frame = (await capture(''))!
    mask(frame, ['bitwarden'])
    expect(pixelsOf(MAGENTA, frame)).toBe(0)
    greens.push(pixelsOf(GREEN, frame) > 10_000)
    await run(xrandr, ['--delmonitor', 'part'])
  }
  expect(greens).toEqual([true, false])
})
