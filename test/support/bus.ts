import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { onTestFinished, type TestContext } from 'vitest'
import { startDesk } from '../../rig/desk.ts'
import { writeFiles } from '../../rig/files.ts'
import { run } from '../../rig/run.ts'
import { waitFor } from '../../rig/wait.ts'
import { tempDir } from './files.ts'
import { needProgram } from './programs.ts'

/** The address of a D-Bus session of the running test's own, which starts no service by itself. */
export async function startBus(test: TestContext) {
  const dir = tempDir()
  const address = `unix:path=${join(dir, 'bus')}`
  const policy = '<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>'
  writeFiles(dir, {
    'bus.conf': `<busconfig><type>session</type><listen>${address}</listen><policy context="default">${policy}</policy></busconfig>`,
  })
  const args = [`--config-file=${join(dir, 'bus.conf')}`, '--nofork', '--print-address']
  const daemon = spawn(needProgram(test, 'dbus'), args, { stdio: ['ignore', 'pipe', 'ignore'] })
  onTestFinished(() => void daemon.kill())
  await once(daemon.stdout, 'data')
  return address
}

/** The real notification daemon, on a desktop of its own. `shown` lists all that it has shown, oldest first. */
export async function startDunst(test: TestContext) {
  const [dunst, dunstctl] = [
    needProgram(test, 'dunst'),
    needProgram(test, 'dunstctl'),
    needProgram(test, 'xvfb'),
  ]
  const desk = await startDesk()
  onTestFinished(desk.close)
  const env = { ...desk.env, DBUS_SESSION_BUS_ADDRESS: await startBus(test) }
  const options = { env: { ...env, PATH: process.env.PATH, HOME: tempDir(), LANG: 'C.UTF-8' } }
  // With markup, as desktops have it, and so that only the test or the sender takes a notification away.
  writeFiles(options.env.HOME, { dunstrc: '[global]\nmarkup = full\n[urgency_normal]\ntimeout = 0\n' })
  let daemon: ChildProcess | undefined
  async function restart() {
    if (daemon?.kill()) await once(daemon, 'close')
    daemon = spawn(dunst, ['-config', join(options.env.HOME, 'dunstrc')], { ...options, stdio: 'ignore' })
    await waitFor('dunst', () => run(dunstctl, ['count'], options).catch(() => ''))
  }
  onTestFinished(() => void daemon?.kill())
  await restart()

  async function shown() {
    await run(dunstctl, ['close-all'], options)
    const [history] = JSON.parse(await run(dunstctl, ['history'], options)).data
    return history
      .toSorted((left, right) => left.id.data - right.id.data)
      .map(({ summary, body }) => ({ title: summary.data, body: body.data }))
  }
  const onScreen = async () => Number(await run(dunstctl, ['count', 'displayed'], options))
  async function click() {
    await waitFor('a notification', onScreen)
    await run(dunstctl, ['action'], options)
  }
  return { desk, env, shown, onScreen, click, restart }
}
