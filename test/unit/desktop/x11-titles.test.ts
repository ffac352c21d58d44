// Real programs of several toolkits on a real X server.

import { afterAll, expect, test, vi } from 'vitest'
import { startDesk, type Desk } from '../../../rig/desk.ts'
import { run } from '../../../rig/run.ts'
import { capture } from '../../../src/desktop/capture.ts'
import { decodeCompoundText } from '../../../src/desktop/systems/x11-names.ts'
import { isExcluded, mask } from '../../../src/features/screen/camera/masking.ts'
import { tempDir, writeFiles } from '../../support/files.ts'
import { needProgram } from '../../support/programs.ts'

// One for the whole file, because capture keeps its connection.
let starting: Promise<Desk> | undefined
afterAll(async () => (await starting)?.close())

const ARGUMENTS = {
  xterm: (title) => ['-T', title, '-e', '/bin/sleep', '100'],
  xmessage: (title) => ['-title', title, 'secret'],
  zenity: (title) => ['--info', '--title', title, '--text', 'secret'],
  wish(title) {
    const dir = tempDir()
    writeFiles(dir, { 'window.tcl': `wm title . {${title}}` })
    return ['-encoding', 'utf-8', `${dir}/window.tcl`]
  },
}

async function open(context, program: keyof typeof ARGUMENTS, title: string, locale = 'C.UTF-8') {
  for (const needed of ['xvfb', 'xdotool', 'openbox'] as const) needProgram(context, needed)
  const file = needProgram(context, program)
  const desk = await (starting ??= startDesk({ windowManager: true }))
  vi.stubEnv('DISPLAY', desk.env.DISPLAY).stubEnv('WAYLAND_DISPLAY', undefined)
  return desk.launch(file, ARGUMENTS[program](title), { LC_ALL: locale, NO_AT_BRIDGE: '1' })
}

async function look() {
  const frame = (await capture(''))!
  return { frame, window: frame.windows!.findLast(({ isFocused }) => isFocused)! }
}

test.for([
  ['xterm', 'My Bitwarden vault', 'C'],
  ['xterm', '我的密码 Bitwarden', 'C'],
  ['xterm', '我的密码 Пароли café 🔑 Bitwarden', 'C.UTF-8'],
  ['xmessage', 'KeePass entry', 'C.UTF-8'],
  ['xmessage', 'Coffre privé', 'C.UTF-8'],
  ['xmessage', '招商银行 암호', 'C.UTF-8'],
  ['wish', 'Tk 密码箱', 'C.UTF-8'],
  ['zenity', 'GTK 密码箱 🔑', 'C.UTF-8'],
] as const)(
  '%s, titled "%s" in the locale %s, is black when excluded',
  async ([program, title, locale], context) => {
    await open(context, program, title, locale)
    const { frame, window } = await look()
    expect(window).toMatchObject({ title, isUnreadable: false })
    expect(isExcluded(window, ['something else'])).toBe(false)

    const { left, top, width, height } = window.bounds
    const middle = 4 * (Math.round(top + height / 2) * frame.width + Math.round(left + width / 2))
    frame.rgba.fill(255)
    expect(mask(frame, [title])).toBe(true)
    expect([...frame.rgba.subarray(middle, middle + 3)]).toEqual([0, 0, 0])
  },
)

test('either title counts, and one that cannot be decoded is not taken for an empty one', async (context) => {
  const id = await open(context, 'xmessage', 'Bitwarden')
  const xprop = (...args) => run(needProgram(context, 'xprop'), ['-id', id, ...args])
  await xprop('-f', '_NET_WM_NAME', '8u', '-set', '_NET_WM_NAME', 'stale')
  expect(isExcluded((await look()).window, ['bitwarden'])).toBe(true)

  await xprop('-f', '_NET_WM_NAME', '8c', '-set', '_NET_WM_NAME', '200,201')
  expect(isExcluded((await look()).window, ['something else'])).toBe(true)

  await xprop('-remove', '_NET_WM_NAME')
  await xprop('-remove', 'WM_NAME')
  expect((await look()).window).toMatchObject({ app: 'Xmessage', title: '', isUnreadable: false })
})

test("a dialog, and a dialog's dialog, go by the names of the window that they belong to", async (context) => {
  const ids = []
  for (const title of ['KeePass main', 'Edit entry', 'Confirm'])
    ids.push(await open(context, 'xmessage', title))
  const [main, dialog, inner] = ids
  const giveTo = (owner, id) =>
    run(needProgram(context, 'xprop'), [
      '-id',
      id,
      '-f',
      'WM_TRANSIENT_FOR',
      '32x',
      '-set',
      'WM_TRANSIENT_FOR',
      owner,
    ])
  async function excluded() {
    const { windows } = (await look()).frame
    const ours = windows!.filter(({ title }) => /^(KeePass main|Edit entry|Confirm)$/.test(title))
    return new Set(ours.filter((each) => isExcluded(each, ['keepass main'])).map(({ title }) => title))
  }

  await giveTo(dialog, inner)
  expect(await excluded()).toEqual(new Set(['KeePass main']))
  await giveTo(main, dialog)
  expect(await excluded()).toEqual(new Set(['KeePass main', 'Edit entry', 'Confirm']))
  // A ring of owners, and an owner that is gone, stop no look.
  await giveTo(inner, main)
  expect((await excluded()).size).toBe(3)
  await giveTo('0x1fffff0', dialog)
  expect(await excluded()).toEqual(new Set(['KeePass main']))
})

test('compound text in a character set that is not known cannot be read', () => {
  expect(decodeCompoundText(Buffer.from('a\x1b$(G\x44\x21', 'latin1'))).toBeUndefined()
})
