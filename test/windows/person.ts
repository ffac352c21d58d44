// What a person does at a Windows desktop: pressing keys, and opening files in Notepad.

import { spawn } from 'node:child_process'
import type { TestContext } from 'node:test'
import { waitFor } from '../../rig/wait.ts'
import { library, wideText } from '../../src/desktop/koffi.ts'

export const [CTRL, ALT, SHIFT] = [0x11, 0x12, 0x10]
const KEY_UP = 2

export const user = library('user32.dll')
const keyEvent = user(
  'void __stdcall keybd_event(uint8_t key, uint8_t scan, uint32_t flags, uintptr_t extra)',
)
const nextWindow = user('uintptr_t __stdcall FindWindowExW(void *, uintptr_t after, str16 kind, str16 title)')
const processOf = user('uint32_t __stdcall GetWindowThreadProcessId(uintptr_t window, void *pid)')
const getTitle = user('int __stdcall GetWindowTextW(uintptr_t window, void *text, int size)')
const setTitle = user('int __stdcall SetWindowTextW(uintptr_t window, str16 text)')
const isVisible = user('int __stdcall IsWindowVisible(uintptr_t window)')
const isWindow = user('int __stdcall IsWindow(uintptr_t window)')
const move = user(
  'int __stdcall MoveWindow(uintptr_t window, int x, int y, int width, int height, int repaint)',
)
const getForeground = user('uintptr_t __stdcall GetForegroundWindow()')
const setForeground = user('int __stdcall SetForegroundWindow(uintptr_t window)')

export function press(...keys: number[]) {
  for (const key of keys) keyEvent(key, 0, 0, 0)
  for (const key of keys.toReversed()) keyEvent(key, 0, KEY_UP, 0)
}

function notepadOf(pid: number | undefined) {
  const owner = new Uint32Array(1)
  let window = 0
  do window = nextWindow(null, window, 'Notepad', null)
  while (window && processOf(window, owner) && owner[0] !== pid)
  return window
}

function titleOf(window: number) {
  const text = Buffer.alloc(1024)
  getTitle(window, text, 512)
  return wideText(text)
}

/** Opens a file in Notepad, in front, until the test ends. Its window is 400 by 300, and `left` from the edge. */
export async function openNotepad(context: TestContext, file: string, left = 50) {
  const child = spawn('notepad.exe', [file], { stdio: 'ignore' })
  let window = 0
  async function close() {
    child.kill()
    await waitFor('Notepad to close', () => !isWindow(window))
  }
  context.after(close)
  const name = file.split('\\').at(-1)!
  await waitFor(`Notepad to show ${name}`, () => {
    window = notepadOf(child.pid)
    return isVisible(window) && titleOf(window).includes(name)
  })
  const place = () => move(window, left, 100, 400, 300, 1)
  place()
  await waitFor('Notepad to be in front', () => (setForeground(window), getForeground() === window))
  return { window, close, place, removeTitle: () => setTitle(window, '') }
}
