import { startDesk } from '../rig/desk.ts'
import { installDsh } from '../rig/hosts.ts'
import { installBundle } from '../rig/install.ts'
import { seededRandom } from '../rig/random.ts'
import { createWorld } from '../rig/world.ts'
import { playInterleaving, WORKSPACE_FILES, type Edit } from './interleaving.ts'
import { progress, row, type Benchmark } from './results.ts'

const RUNS = 200

interface Traced extends Edit {
  isTold: boolean
  isCredited: boolean
}

/**
 * Finds each edit's line among the added lines of the notices that the model received. One that is not shown
 * is credited to the person if its file is named as theirs with no diff.
 */
function trace(edits: Edit[], notices: string[]): Traced[] {
  const entries = notices.flatMap((notice) => notice.split(/\n(?![-+ @[])/)).map((entry) => entry.split('\n'))
  const theirs = entries.filter(([heading]) => heading?.includes('(by the user'))
  return edits.map((edit) => {
    const shows = (entry: string[]): boolean => entry.includes(`+${edit.line}`)
    const isTold = entries.some(shows)
    const isNamed = theirs.some((entry) => entry.length === 1 && entry[0]?.includes(`"${edit.name}"`))
    return {
      ...edit,
      isTold,
      isCredited: theirs.some(shows) || (!isTold && edit.actor !== 'person' && isNamed),
    }
  })
}

/** Takes the first seed as its argument, 1 by default. */
export const authorship: Benchmark = async ([firstSeed = '1']) => {
  await installDsh()
  const desk = await startDesk({ windowManager: true })
  const world = await createWorld({
    env: { ...desk.env, DSH_PERMISSION_MODE: 'danger-full-access' },
    prepare: installBundle,
  })
  const edits: Traced[] = []
  try {
    for (let index = 0; index < RUNS; index++) {
      const seed = Number(firstSeed) + index
      const session = await world.session(WORKSPACE_FILES)
      await session.command('/trail bind')
      const played = await playInterleaving(seededRandom(seed), session, desk)
      const traced = trace(played, (await session.prompt('continue')).notices)
      await session.command('/trail unbind')
      edits.push(...traced)
      for (const { line, actor, isTold, isCredited } of traced) {
        if (actor === 'person' ? !isTold : isCredited)
          progress(`seed ${seed}: ${line} was ${isTold ? 'credited to the person' : 'lost'}`)
      }
      if ((index + 1) % 20 === 0) progress(`${index + 1} of ${RUNS}`)
    }
  } finally {
    await world.close()
    desk.close()
  }

  const { person = [], others = [] } = Object.groupBy(edits, ({ actor }) =>
    actor === 'person' ? 'person' : 'others',
  )
  const credited = (some: Traced[]): number => some.filter(({ isCredited }) => isCredited).length
  const percentCredited = (some: Traced[]): number => (100 * credited(some)) / some.length
  return [
    row('miscreditedPercent', 'Others’ changes credited to the person (%)', percentCredited(others), '< 1'),
    row('miscredited', 'Their number', credited(others)),
    row('otherEdits', 'Others’ changes', others.length),
    row(
      'creditedPercent',
      'The person’s edits credited to them (%)',
      Math.floor(percentCredited(person)),
      '≥ 95',
    ),
    row('credited', 'The number of those', credited(person)),
    row('personEdits', 'The person’s edits', person.length),
    row(
      'duringCommands',
      'Of those, made during a shell command',
      person.filter(({ duringShell }) => duringShell).length,
    ),
    row(
      'creditedDuringCommands',
      'Of those, credited',
      credited(person.filter(({ duringShell }) => duringShell)),
    ),
    row('lost', 'The person’s edits that were lost', person.filter(({ isTold }) => !isTold).length, '0'),
    row(
      'toolEchoes',
      'File-tool writes reported back',
      others.filter(({ actor, isTold }) => actor === 'tool' && isTold).length,
      '0',
    ),
    row('interleavings', 'Interleavings', RUNS, '≥ 200'),
  ]
}
