import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { PROJECT_ROOT } from '../scripts/bundle.ts'

/** For each system program: the names it goes by, and the Debian package, or else the channel, that has it. */
const PROGRAMS = {
  chromium: { names: ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'], from: 'chromium' },
  headless: { names: ['chromium-headless-shell'], from: 'chromium-headless-shell' },
  git: { names: ['git', 'git.exe'], from: 'git' },
  python: { names: ['python3', 'python.exe'], from: 'python3-pip' },
  bwrap: { names: ['bwrap'], from: 'bubblewrap' },
  openssl: { names: ['openssl'], from: 'openssl' },
  xvfb: { names: ['Xvfb'], from: 'xvfb' },
  xdotool: { names: ['xdotool'], from: 'xdotool' },
  openbox: { names: ['openbox'], from: 'openbox' },
  xterm: { names: ['xterm'], from: 'xterm' },
  soffice: { names: ['soffice'], from: 'libreoffice-writer libreoffice-calc libreoffice-impress' },
  vim: { names: ['vim'], from: 'vim' },
  xmessage: { names: ['xmessage'], from: 'x11-utils' },
  xprop: { names: ['xprop'], from: 'x11-utils' },
  xrandr: { names: ['xrandr'], from: 'x11-xserver-utils' },
  wish: { names: ['wish'], from: 'tk' },
  zenity: { names: ['zenity'], from: 'zenity' },
  ntfy: { names: ['ntfy'], from: 'conda-forge' },
  dbus: { names: ['dbus-daemon'], from: 'dbus' },
  dunst: { names: ['dunst'], from: 'dunst' },
  dunstctl: { names: ['dunstctl'], from: 'dunst' },
  ffmpeg: { names: ['ffmpeg', 'ffmpeg.exe'], from: 'ffmpeg' },
  wine: { names: ['wine'], from: 'wine wine64' },
  wineserver: { names: ['wineserver'], from: 'wine wine64' },
  mingw: { names: ['x86_64-w64-mingw32-gcc'], from: 'gcc-mingw-w64-x86-64-win32' },
}

export type Program = keyof typeof PROGRAMS

const variableOf = (program: Program): string => `${program.toUpperCase()}_PATH`

const prefixOf = (program: Program): string => `.cache/${program}`

function installLine(program: Program): string {
  const { from } = PROGRAMS[program]
  return from === 'conda-forge'
    ? `micromamba create -y -p ./${prefixOf(program)} -c conda-forge ${program}`
    : `sudo apt-get install ${from}`
}

export function locateProgram(program: Program, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const { names } = PROGRAMS[program]
  const onPath = [...(env.PATH ?? '').split(delimiter), join(PROJECT_ROOT, prefixOf(program), 'bin')].flatMap(
    (dir) => names.map((name) => join(dir, name)),
  )
  return [env[variableOf(program)], ...onPath].find((path) => path && existsSync(path))
}

/** The path of a system program. If it is missing, the error says how to get it. */
export function findProgram(program: Program, env: NodeJS.ProcessEnv = process.env): string {
  const found = locateProgram(program, env)
  if (!found)
    throw new Error(
      `${program} is missing. Install it with "${installLine(program)}", or set ${variableOf(program)}.`,
    )
  return found
}
