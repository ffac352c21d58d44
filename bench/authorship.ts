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

/** Finds each edit's line among the added lines of the notices that the model received. */
function trace(edits: Edit[], notices: string[]): Traced[] {
  const entries = notices.flatMap((notice) => notice.split(/\n(?=(?:created|modified|deleted|renamed) )/))
  return edits.map((edit) => {
    const showing = entries.filter((entry) => entry.split('\n').includes(`+${edit.line}`))
    return {
      ...edit,
      isTold: showing.length > 0,
      isCredited: showing.some((entry) => entry.includes('(by the user)')),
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
      for (const { line, actor, isTold, isCredited, disguised } of traced) {
        if (actor === 'person' ? !isTold : isCredited && !disguised)
          progress(`seed ${seed}: ${line} was ${isTold ? 'credited to the person' : 'lost'}`)
      }
      if ((index + 1) % 20 === 0) progress(`${index + 1} of ${RUNS}`)
    }
  } finally {
    await world.close()
    desk.close()
  }

  const count = (test: (edit: Traced) => unknown): number => edits.filter(test).length
  const isFree = ({ actor, duringShell }: Traced): boolean => actor === 'person' && !duringShell
  return [
    row('interleavings', 'Interleavings', RUNS, '≥ 200'),
    row(
      'personEdits',
      'The person’s edits',
      count(({ actor }) => actor === 'person'),
    ),
    row(
      'lost',
      'Of those, lost',
      count(({ actor, isTold }) => actor === 'person' && !isTold),
      '0',
    ),
    row(
      'creditedPercent',
      'Of those outside a shell command, credited (%)',
      (100 * count((edit) => isFree(edit) && edit.isCredited)) / count(isFree),
      '≥ 90',
    ),
    row(
      'otherEdits',
      'Others’ changes, not disguised',
      count(({ actor, disguised }) => actor !== 'person' && !disguised),
    ),
    row(
      'miscredited',
      'Of those, credited to the person',
      count(({ actor, isCredited, disguised }) => actor !== 'person' && isCredited && !disguised),
      '0',
    ),
    row(
      'toolEchoes',
      'File-tool writes reported back',
      count(({ actor, isTold }) => actor === 'tool' && isTold),
      '0',
    ),
    row(
      'disguised',
      'Background changes that the evidence fits',
      count(({ disguised }) => disguised),
    ),
    row(
      'disguisedCredited',
      'Of those, credited to the person ',
      count(({ disguised, isCredited }) => disguised && isCredited),
    ),
  ]
}
