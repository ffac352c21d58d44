import { homedir } from 'node:os'
import { posix, win32 } from 'node:path'
import { unescape } from 'node:querystring'

interface Whereabouts {
  isWindows: boolean
  isWsl: boolean
  home: string
  workspace: string | undefined
}

/** `sandbox:` is a habit that models bring from other chat products. */
const SCHEME = /^(?:file:(?:\/\/(?:localhost)?(?=[/\\]|[a-z]:))?|sandbox:)/i
const MARKDOWN_ESCAPE = /\\(?=[_()*[\]#&~ -])/g
const DRIVE = /^\/?([a-z]):(?=[/\\])/i
/** How Git Bash and WSL write a drive. */
const MOUNTED_DRIVE = /^\/(?:mnt\/)?([a-z])(?=\/)/i

function onWindows(path: string, { workspace }: Whereabouts): string[] {
  const spellings = [path.replace(DRIVE, '$1:'), path.replace(MOUNTED_DRIVE, '$1:')]
  const share = workspace?.startsWith('\\\\') && win32.parse(workspace).root.toLowerCase()
  return (
    spellings
      .flatMap((each) =>
        workspace ? win32.resolve(workspace, each) : win32.isAbsolute(each) ? win32.normalize(each) : [],
      )
      // To open a path on another computer is to send it the person's Windows credentials.
      .filter((each) => !each.startsWith('\\\\') || (share && each.toLowerCase().startsWith(share)))
  )
}

function elsewhere(path: string, { isWsl, workspace }: Whereabouts): string[] {
  const slashed = path.replaceAll('\\', '/')
  if (DRIVE.test(path))
    return isWsl ? [slashed.replace(DRIVE, (_match, drive: string) => `/mnt/${drive.toLowerCase()}`)] : []
  return [path, slashed].flatMap((each) =>
    posix.isAbsolute(each) ? each : workspace ? posix.join(workspace, each) : [],
  )
}

export const whereabouts = (workspace: string | undefined): Whereabouts => ({
  isWindows: process.platform === 'win32',
  isWsl: process.env.WSL_DISTRO_NAME !== undefined,
  home: homedir(),
  workspace,
})

/** The absolute paths that a model may have meant, the most literal first. */
export function candidatesFor(written: string, place: Whereabouts): string[] {
  const path = written.replace(SCHEME, '').replace(/^~(?=[/\\])/, () => place.home)
  const resolve = place.isWindows ? onWindows : elsewhere
  return [
    ...new Set(
      [path, unescape(path), path.replace(MARKDOWN_ESCAPE, '')].flatMap((each) => resolve(each, place)),
    ),
  ]
}
