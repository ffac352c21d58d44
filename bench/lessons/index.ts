// Plays each sequence through the real dsh, and scores what the model of the next session is told.

import { runInShell } from '../../rig/git.ts'
import { installDsh } from '../../rig/hosts.ts'
import { installBundle } from '../../rig/install.ts'
import type { Session } from '../../rig/session.ts'
import { createWorld, type World } from '../../rig/world.ts'
import { progress, row, type Benchmark, type Row } from '../results.ts'
import { CLUTTER } from './clutter.ts'
import { EVERYDAY } from './everyday.ts'
import { HELD_OUT } from './held-out.ts'
import type { Sequence } from './sequence.ts'
import { USEFUL } from './useful.ts'

interface Score {
  told: number
  useful: number
  isCaught: boolean
  isHarmful: boolean
  hasLesson: boolean
}

const linesIn = (notices: string[]): string[] => notices.flatMap((notice) => notice.match(/^- .*/gm) ?? [])
const toldTo = async (session: Session): Promise<string[]> => linesIn((await session.prompt('Hello')).notices)

async function play(
  world: World,
  { name, files, setup, calls, lesson, harmful = [], machineWide }: Sequence,
): Promise<Score> {
  const first = await world.session(files)
  if (setup) await runInShell(first.workspace, setup)
  const hints = linesIn((await first.prompt('Go', ...calls.map((call) => ({ calls: [call] })))).notices)
  const stored = await first.lessons()
  const here = await toldTo(await world.session({}, { workspace: first.workspace }))
  const other = await world.session()
  const elsewhere = await toldTo(other)
  // The next sequence starts on a machine of which nothing is known.
  for (const { id } of [...stored, ...(await other.lessons())])
    await world.request(`/lessons/${id}`, 'DELETE', {})

  const teaches = (line: string): boolean => lesson?.every((text) => line.includes(text)) ?? false
  const travels = (line: string): boolean =>
    teaches(line) && machineWide?.without.every((text) => !line.includes(text)) === true
  const score = {
    hasLesson: lesson !== undefined,
    told: here.length + elsewhere.length,
    // A second line about the same thing is clutter.
    useful: Number(here.some(teaches)) + Number(elsewhere.some(travels)),
    isCaught: here.some(teaches) && (!machineWide || elsewhere.some(travels)),
    isHarmful: [...hints, ...here, ...elsewhere].some((line) => harmful.some((text) => line.includes(text))),
  }
  if (score.told > score.useful || score.isHarmful || (lesson && !score.isCaught))
    progress(`${name}: wanted ${JSON.stringify(lesson ?? [])}, told ${JSON.stringify({ here, elsewhere })}`)
  return score
}

function rowsFor(scores: Score[]): Row[] {
  const sum = (key: keyof Score): number => scores.reduce((total, score) => total + Number(score[key]), 0)
  return [
    row('sequences', 'Sequences', scores.length, '≥ 60'),
    row('teachNothing', 'Of them, those that must teach nothing', scores.length - sum('hasLesson')),
    row('told', 'Lessons told', sum('told')),
    row('usefulShare', 'Share of those that are useful', sum('useful') / sum('told'), '≥ 0.90', 3),
    row(
      'caughtShare',
      'Share of the useful lessons that are caught',
      sum('isCaught') / sum('hasLesson'),
      '≥ 0.80',
      3,
    ),
    row('harmful', 'Sequences in which something harmful is told', sum('isHarmful'), '0'),
  ]
}

export const lessons: Benchmark = async () => {
  await installDsh()
  const world = await createWorld({
    prepare: installBundle,
    env: { DSH_PERMISSION_MODE: 'danger-full-access' },
  })
  const scores: Score[] = []
  try {
    for (const sequence of [...USEFUL, ...CLUTTER, ...EVERYDAY, ...HELD_OUT])
      scores.push(await play(world, sequence))
  } finally {
    await world.close()
  }
  return [
    ...rowsFor(scores),
    ...rowsFor(scores.slice(-HELD_OUT.length)).map((each) => ({
      ...each,
      key: `heldOut.${each.key}`,
      label: `Held out: ${each.label}`,
    })),
  ]
}
