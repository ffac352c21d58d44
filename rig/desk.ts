import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import type { Readable } from 'node:stream'
import { findProgram } from './programs.ts'
import { run } from './run.ts'
import { waitFor } from './wait.ts'

interface XClient {
  atoms: Record<string, number>
  AllocID(): number
  CreateWindow(id: number, parent: number, x: number, y: number, width: number, height: number): void
  ChangeWindowAttributes(id: number, values: { backgroundPixel: number }): void
  ClearArea(id: number, x: 0, y: 0, width: 0, height: 0, exposures: 0): void
  MapWindow(id: number): void
  InternAtom(onlyIfExists: boolean, name: string, done: (error: unknown, atom: number) => void): void
  ChangeProperty(mode: 0, window: number, name: number, type: number, bits: 8, data: Buffer): void
  ForceScreenSaver(activate: boolean): void
  sync(): Promise<void>
  terminate(): void
  on(event: 'error', listener: () => void): void
}

/** A real X11 desktop under Xvfb, with one window that can pose as any program. */
export interface Desk {
  env: { DISPLAY: string }
  /** Gives the focused window this program name and title. */
  show: (app: string, title: string) => Promise<void>
  /** Fills that window with a colour, given as 0xRRGGBB. */
  paint: (colour: number) => Promise<void>
  /** Opens another window beside it, which leaves the focus where it is. */
  openBeside: (app: string, title: string, colour: number) => Promise<void>
  /** Starts a real program on it, and returns the id of its window. */
  launch: (program: string, args: string[], env?: NodeJS.ProcessEnv) => Promise<string>
  /** Presses real keys, in xdotool's notation. */
  press: (keys?: string) => Promise<unknown>
  type: (text: string) => Promise<unknown>
  startScreenSaver: (isOn?: boolean) => Promise<void>
  close: () => void
}

export async function startDesk({ windowManager = false, size = '800x600' } = {}): Promise<Desk> {
  const server = spawn(
    findProgram('xvfb'),
    ['-displayfd', '3', '-nolisten', 'tcp', '-noreset', '-screen', '0', `${size}x24`],
    {
      stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
    },
  )
  const children: ChildProcess[] = [server]
  const killChildren = (): void => children.forEach((child) => child.kill())
  process.once('exit', killChildren)
  const [number] = (await once(server.stdio[3] as Readable, 'data')) as [Buffer]
  const env = { DISPLAY: `:${String(number).trim()}` }
  const xdotool = (...args: string[]): Promise<string> => run(findProgram('xdotool'), args, { env })
  if (windowManager) {
    children.unshift(spawn(findProgram('openbox'), ['--sm-disable'], { env, stdio: 'ignore' }))
    await waitFor('the window manager', () => xdotool('get_num_desktops').catch(() => ''))
  }

  type Display = { client: XClient; screen: [{ root: number }] }
  const x11 = createRequire(import.meta.url)('x11') as {
    createClient(options: object, done: (error: unknown, display: Display) => void): void
  }
  const { client, screen } = await new Promise<Display>((resolve, reject) =>
    x11.createClient({ display: env.DISPLAY, shm: false }, (error, display) =>
      error ? reject(error) : resolve(display),
    ),
  )
  client.on('error', () => {})
  // The library shares one cache of atoms among all servers, whose numbers differ.
  client.atoms = {}
  const atom = (name: string): Promise<number> =>
    new Promise((resolve) => client.InternAtom(false, name, (_error, id) => resolve(id)))
  const focus = (id: number): Promise<unknown> =>
    waitFor('the window to take the focus', async () => {
      await xdotool(windowManager ? 'windowactivate' : 'windowfocus', String(id)).catch(() => '')
      const asking = windowManager ? ['getactivewindow'] : ['getwindowfocus', '-f']
      return Number(await xdotool(...asking).catch(() => '')) === id
    })

  async function open(): Promise<number> {
    const id = client.AllocID()
    client.CreateWindow(id, screen[0].root, 0, 0, 400, 300)
    client.MapWindow(id)
    await client.sync()
    await focus(id)
    return id
  }

  async function name(id: number, app: string, title: string): Promise<void> {
    client.ChangeProperty(
      0,
      id,
      await atom('WM_CLASS'),
      await atom('STRING'),
      8,
      Buffer.from(`${app}\0${app}\0`),
    )
    client.ChangeProperty(0, id, await atom('_NET_WM_NAME'), await atom('UTF8_STRING'), 8, Buffer.from(title))
    await client.sync()
  }

  function paint(id: number, backgroundPixel: number): Promise<void> {
    client.ChangeWindowAttributes(id, { backgroundPixel })
    client.ClearArea(id, 0, 0, 0, 0, 0)
    return client.sync()
  }

  const window = await open()
  return {
    env,
    show: (app, title) => name(window, app, title),
    paint: (colour) => paint(window, colour),
    async openBeside(app, title, colour) {
      const other = await open()
      await xdotool('windowmove', String(window), '0', '0', 'windowmove', String(other), '430', '270')
      await Promise.all([name(other, app, title), paint(other, colour), focus(window)])
    },
    async launch(program, args, more) {
      const before = (await xdotool('getactivewindow')).trim()
      children.unshift(spawn(program, args, { env: { ...env, ...more }, stdio: 'ignore' }))
      return waitFor(`the window of ${program}`, async () => {
        const active = (await xdotool('getactivewindow').catch(() => '')).trim()
        return active === before ? undefined : active
      })
    },
    press: (keys = 'x') => xdotool('key', keys),
    type: (text) => xdotool('type', '--delay', '4', '--', text),
    startScreenSaver(isOn = true) {
      client.ForceScreenSaver(isOn)
      return client.sync()
    },
    close() {
      client.terminate()
      process.off('exit', killChildren)
      killChildren()
    },
  }
}
