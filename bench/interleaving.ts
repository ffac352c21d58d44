// One seeded interleaving of a person, an agent's tools, its shell and a background program, on the
// real host and a real X11 desktop. Each adds a line of its own, so that it can be traced into the notices.

import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Desk } from '../rig/desk.ts'
import type { Session } from '../rig/session.ts'
import { waitFor } from '../rig/wait.ts'
import { call, shell } from '../rig/world.ts'

const NAMES = Array.from({ length: 12 }, (_file, index) => `note-${index}.txt`)
/** A person needs at least this long after a save to reach another window. */
const REACTION_MS = 100

export const WORKSPACE_FILES = Object.fromEntries(NAMES.map((name) => [name, `top of ${name}\n`]))

export interface Edit {
  line: string
  actor: 'person' | 'tool' | 'shell' | 'background'
  /** The name of the file. */
  name: string
  /** For the person: made while the agent's shell command ran. */
  duringShell?: boolean
}

export async function playInterleaving(random: () => number, session: Session, desk: Desk): Promise<Edit[]> {
  const { workspace } = session
  const edits: Edit[] = []
  const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)] as T

  function lineBy(actor: Edit['actor'], name: string, more: Partial<Edit> = {}): string {
    const line = `${actor}-${edits.length}`
    edits.push({ line, actor, name, ...more })
    return line
  }

  async function turnTo(app: string, title: string): Promise<void> {
    await desk.show(app, title)
    await desk.press()
  }

  async function person(duringShell = false, name = pick(NAMES)): Promise<void> {
    const [line, way] = [lineBy('person', name, { duringShell }), random()]
    const file = join(workspace, name)
    if (way < 0.15) {
      await turnTo('org.gnome.Nautilus', 'Home')
      writeFileSync(join(workspace, `${line}.txt`), `${line}\n`)
    } else if (way < 0.3 && !duringShell) {
      await turnTo('terminal', `me@desk: ~/${basename(workspace)}`)
      appendFileSync(file, `${line}\n`)
    } else {
      await turnTo('editor', `${name} - ${basename(workspace)} - Editor`)
      if (way < 0.65) appendFileSync(file, `${line}\n`)
      else {
        writeFileSync(`${file}.tmp`, `${readFileSync(file, 'utf8')}${line}\n`)
        renameSync(`${file}.tmp`, file)
      }
    }
    if (random() < 0.15) background()
    await sleep(REACTION_MS)
    if (random() < 0.5) await turnTo('chromium', `Work on ${pick(NAMES)} - DeepSeek Harness`)
  }

  function background(): void {
    const isNew = random() < 0.25
    const name = isNew ? `synced-${edits.length}.txt` : pick(NAMES)
    appendFileSync(join(workspace, name), `${lineBy('background', name)}\n`)
  }

  /** The person may edit the same file between the agent's steps. */
  async function tool(): Promise<void> {
    const [name, interrupted] = [pick(NAMES), random()]
    const change = {
      file_path: name,
      old_string: `top of ${name}`,
      new_string: `top of ${name}\n${lineBy('tool', name)}`,
    }
    const after = async (happens: boolean, reply: ReturnType<typeof call>) => {
      if (happens) await person(false, name)
      return reply
    }
    await session.prompt(
      'edit',
      () => after(interrupted < 0.2, call('read', { file_path: name })),
      call('edit', change),
      () => after(interrupted > 0.8, { text: 'Done.' }),
    )
  }

  /** The command either names the file or runs a script that does, and waits while the others act. */
  async function command(): Promise<void> {
    const name = pick(NAMES)
    const line = lineBy('shell', name)
    const [started, go, script] = ['started', 'go', 'script'].map(
      (flag) => `${workspace}.${line}.${flag}`,
    ) as [string, string, string]
    writeFileSync(script, `echo ${line} >> ${name}`)
    const write = random() < 0.5 ? `echo ${line} >> ${name}` : `sh "${script}"`
    const wait = `touch "${started}"; while [ ! -e "${go}" ]; do sleep 0.02; done`
    const turn = await session.start('run', shell(random() < 0.5 ? `${write}; ${wait}` : `${wait}; ${write}`))
    await waitFor('the command', () => existsSync(started))
    if (random() < 0.5) await person(true, random() < 0.3 ? name : pick(NAMES))
    if (random() < 0.3) background()
    writeFileSync(go, '')
    await turn.ended()
  }

  await turnTo('chromium', 'DeepSeek Harness')
  for (let left = 4 + Math.floor(random() * 5); left > 0; left--) {
    await pick<() => unknown>([person, person, tool, command, background])()
    await sleep(pick([0, 0, 10, 60]))
  }
  return edits
}
