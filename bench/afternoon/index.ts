// The same afternoon with this build and with the first release. That one runs only on the oldest host, so both do.

import { startDesk } from '../../rig/desk.ts'
import { makeTempDir, removeDir } from '../../rig/files.ts'
import { installDsh } from '../../rig/hosts.ts'
import { checkOut, installBundle } from '../../rig/install.ts'
import { findProgram } from '../../rig/programs.ts'
import { seededRandom } from '../../rig/random.ts'
import { createWorld } from '../../rig/world.ts'
import { progress, row, type Benchmark } from '../results.ts'
import { playAfternoon, type Actor, type Round } from './play.ts'

const RELEASED = '3074d12'
const TOKENS_PER_CHAR = 0.3

/** What a line claims of the files that it names, and who must have changed each for that to be true. */
const CLAIMS: [RegExp, Actor[]][] = [
  [/\(by the user/, ['hand', 'formatter']],
  [/\(by another session/, []],
  [/^\d+ files? .*the agent's command/, ['agent']],
  [/no one was at the computer|kept changing/, ['logger']],
]

function wrongStatementsIn({ notices, actors }: Round): string[] {
  const headings = notices.flatMap((notice) => notice.split('\n')).filter((line) => !/^[-+ @[]/.test(line))
  return headings.flatMap((line) => {
    const allowed = CLAIMS.find(([claim]) => claim.test(line))?.[1]
    const named = [...line.matchAll(/"(src\/\w+\.js|notes\.md|dev\.log)"/g)].map(([, name = '']) => name)
    return allowed
      ? named
          .filter((name) => !allowed.some((actor) => actors.get(name)?.has(actor)))
          .map((name) => `${name} in: ${line}`)
      : []
  })
}

async function measure(seed: number, project?: string) {
  const desk = await startDesk({ windowManager: true })
  const world = await createWorld({
    env: { ...desk.env, DSH_PERMISSION_MODE: 'danger-full-access' },
    prepare: (home) => installBundle(home, project),
  })
  try {
    const rounds = await playAfternoon(seededRandom(seed), world, desk)
    const edits = rounds.flatMap(({ typed, notices }) =>
      typed.map((line) => ({ line, isTold: notices.join('\n').split('\n').includes(`+${line}`) })),
    )
    const wrong = rounds.flatMap(wrongStatementsIn)
    if (!project)
      for (const fault of [
        ...wrong,
        ...edits.filter(({ isTold }) => !isTold).map(({ line }) => `no diff for ${line}`),
      ])
        progress(fault)
    const told = rounds.flatMap(({ notices }) => notices).join('')
    return {
      edits: edits.length,
      arrived: edits.filter(({ isTold }) => isTold).length,
      wrong: wrong.length,
      tokens: told.length * TOKENS_PER_CHAR,
    }
  } finally {
    await world.close()
    desk.close()
  }
}

/** Takes the seed as its argument, 1 by default. */
export const afternoon: Benchmark = async ([seed = '1']) => {
  findProgram('vim')
  process.env.TANDEM_DSH = 'oldest'
  await installDsh()
  const project = await checkOut(RELEASED, makeTempDir())
  try {
    progress('this build')
    const now = await measure(Number(seed))
    progress('the released build')
    const released = await measure(Number(seed), project)
    return [
      row('handEdits', 'Hand edits', now.edits),
      row('arrived', 'Of those, told with their diff', now.arrived, 'all'),
      row('releasedArrived', 'The same, released', released.arrived),
      row('wrongStatements', 'Files whose author was stated wrongly', now.wrong, '0'),
      row('releasedWrongStatements', 'Those, released', released.wrong),
      row('tokens', 'Tokens told', now.tokens),
      row('releasedTokens', 'Tokens told, released', released.tokens),
      row(
        'tokenRatio',
        'Tokens, as a share of the released build’s',
        now.tokens / released.tokens,
        '≤ 0.25',
        3,
      ),
    ]
  } finally {
    removeDir(project)
  }
}
