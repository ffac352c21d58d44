// A seeded afternoon in a repository. The person types into a real terminal, where they run vim, git and Prettier.

import { spawn } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Desk } from '../../rig/desk.ts'
import { writeFiles } from '../../rig/files.ts'
import { GIT_ENV, runInShell } from '../../rig/git.ts'
import { findProgram } from '../../rig/programs.ts'
import { waitFor } from '../../rig/wait.ts'
import { shell, type World } from '../../rig/world.ts'
import { PROJECT_ROOT } from '../../scripts/bundle.ts'

const [ROUNDS, SOURCES] = [24, 40]
/** Between two things that a person does. */
const PAUSE_MS = 700
const PRETTIER = `node "${join(PROJECT_ROOT, 'node_modules/prettier/bin/prettier.cjs')}" --log-level warn`
const STYLES = ['--tab-width 4', '--single-quote --no-semi', '--tab-width 2', '--use-tabs --single-quote']
const LOGGER =
  "setInterval(() => require('fs').appendFileSync('dev.log', `${new Date().toISOString()} GET /api/items 200\\n`), 400)"
const CODEMOD = `import fs from 'node:fs'
for (const name of fs.readdirSync('src').slice(0, 11))
  fs.appendFileSync('src/' + name, 'export const ' + process.argv[2] + ' = "' + name + '";\\n')`

/** `hand` is the person in an editor, and `formatter` the one that they run. */
export type Actor = 'hand' | 'formatter' | 'git' | 'agent' | 'logger'

/** What happened up to the end of one turn, and what the model was told meanwhile. */
export interface Round {
  actors: Map<string, Set<Actor>>
  /** The lines that were typed. */
  typed: string[]
  notices: string[]
}

const sourceOf = (index: number): string =>
  Array.from(
    { length: 4 },
    (_part, part) =>
      `export function step${index}_${part}(items) {\n  const total = helper0(items, "${index}");\n  return total + ${part};\n}\n`,
  ).join('\n')

async function makeRepository(workspace: string): Promise<void> {
  writeFiles(workspace, {
    ...Object.fromEntries(
      Array.from({ length: SOURCES }, (_file, index) => [`src/part${index}.js`, sourceOf(index)]),
    ),
    'notes.md': '# Notes\n',
    'codemod.mjs': CODEMOD,
  })
  await runInShell(workspace, 'git init -qb main && git add . && git commit -qm start')
}

export async function playAfternoon(random: () => number, world: World, desk: Desk): Promise<Round[]> {
  const [workspace, done] = [join(world.dir, 'shop'), join(world.dir, 'done')]
  const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)] as T
  await makeRepository(workspace)
  const session = await world.session({}, { workspace })
  await session.command('/trail bind')

  const tracked = (): string[] => [
    'notes.md',
    ...readdirSync(join(workspace, 'src')).map((name) => `src/${name}`),
  ]
  const contents = (): Map<string, string> => new Map(tracked().map((name) => [name, session.read(name)]))
  const rounds: Round[] = []
  const newRound = (): Round => ({
    actors: new Map([['dev.log', new Set(['logger'])]]),
    typed: [],
    notices: [],
  })
  let [round, known, marks, helpers, styles, branches, stashings] = [newRound(), contents(), 0, 0, 0, 0, 0]

  function credit(actor: Actor): void {
    const now = contents()
    for (const [name, text] of now)
      if (text !== known.get(name)) round.actors.set(name, new Set(round.actors.get(name)).add(actor))
    known = now
  }

  /** Types a command, does what its program asks for, and waits for the shell's next prompt. */
  async function enter(actor: Actor, command: string, inside?: () => Promise<unknown>): Promise<void> {
    rmSync(done, { force: true })
    await desk.type(`${command}\n`)
    await inside?.()
    await waitFor(command, () => existsSync(done))
    credit(actor)
    await sleep(PAUSE_MS)
  }

  function handEdit(): Promise<void> {
    const [name, line] = [pick(tracked()), `// thought number ${++marks}`]
    round.typed.push(line)
    return enter('hand', `vim -u NONE -N --cmd 'set title' ${name}`, async () => {
      await waitFor('vim', () => existsSync(join(workspace, name.replace(/[^/]+$/, '.$&.swp'))))
      await desk.type(`Go${line}\u001b:w\n`)
      await waitFor('the save', () => readFileSync(join(workspace, name), 'utf8').includes(line))
      await sleep(PAUSE_MS / 2)
      await desk.type(':q\n')
    })
  }

  const commit = 'git commit -qam wip'
  const gitSteps = [
    () => `${commit}; git switch -qc topic${++branches}`,
    () => `${commit}; git switch -q ${branches > 0 ? pick(['main', `topic${branches}`]) : 'main'}`,
    () => `${commit}; git merge -qX theirs --no-edit ${branches > 0 ? `topic${branches}` : 'main'}`,
    () => (++stashings % 2 === 1 ? 'git stash -q' : 'git stash pop -q || git reset -q --hard'),
  ]
  const sweeps = [
    () => `grep -rl 'helper[0-9]' src | xargs sed -i 's/helper[0-9]*/helper${++helpers}/g'`,
    () => `${PRETTIER} --write src ${STYLES[++styles % STYLES.length]}`,
    () => `node codemod.mjs version${++marks}`,
  ]

  /** The person may edit a file while the command is still running. */
  async function agentSweeps(): Promise<string[]> {
    const [swept, go, isInterrupted] = [`${done}.swept`, `${done}.go`, random() < 0.4]
    const turn = await session.start(
      'tidy up',
      shell(
        `${pick(sweeps)()}; touch "${swept}"; until [ -e "${go}" ]; do sleep 0.05; done; rm "${swept}" "${go}"`,
      ),
    )
    await waitFor('the sweep', () => existsSync(swept))
    credit('agent')
    if (isInterrupted) await handEdit()
    writeFiles(world.dir, { 'done.go': '' })
    return (await turn.ended()).notices
  }

  const logger = spawn(process.execPath, ['-e', LOGGER], { cwd: workspace, stdio: 'ignore' })
  try {
    const prompt = String.raw`printf '\033]0;me@desk: ~/shop\007'; touch "${done}"`
    await desk.launch(findProgram('xterm'), ['-e', `cd "${workspace}" && exec bash --norc`], {
      ...GIT_ENV,
      PATH: process.env.PATH,
      HOME: world.dir,
      PROMPT_COMMAND: prompt,
    })
    await waitFor('the shell', () => existsSync(done))
    let heard = 0
    while (rounds.length < ROUNDS) {
      // Git comes first, since it could take an edit away before anyone is told of it.
      if (random() < 0.5) await enter('git', pick(gitSteps)())
      for (let edits = pick([0, 1, 1, 2]); edits > 0; edits--) await handEdit()
      if (random() < 0.25)
        await enter('formatter', `${PRETTIER} --write src ${STYLES[++styles % STYLES.length]}`)
      const notices = random() < 0.5 ? await agentSweeps() : (await session.prompt('go on')).notices
      rounds.push({ ...round, notices: notices.slice(heard) })
      ;[round, heard] = [newRound(), notices.length]
      await sleep(PAUSE_MS)
    }
    return rounds
  } finally {
    logger.kill()
  }
}
