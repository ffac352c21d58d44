// What Review's checkpoints cost, beside those of a shadow git repository in the same run.

import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { removeDir } from '../rig/files.ts'
import { GIT_ENV } from '../rig/git.ts'
import { installDsh } from '../rig/hosts.ts'
import { installBundle } from '../rig/install.ts'
import { startReviewEngine } from '../rig/review.ts'
import { createWorld, shell } from '../rig/world.ts'
import { createScope } from '../src/core/runtime/scope.ts'
import { median, usageOf } from './overhead/measure.ts'
import { progress, row, type Benchmark, type Row } from './results.ts'
import { plantTree, saveAtomically } from './trail/tree.ts'

const SIZES = [5000, 50_000]
const [TURNS, FILES_A_TURN] = [9, 3]
/** dsh has collected its start-up garbage by then. */
const SETTLE_MS = 45_000

async function timed(work: () => unknown): Promise<number> {
  const startedAt = performance.now()
  await work()
  return performance.now() - startedAt
}

/** The engine runs on this thread, so that its time is not mixed with dsh's. */
async function checkpoints(dir: string, workspace: string, size: number): Promise<Row[]> {
  const git = (...args: string[]): unknown =>
    execFileSync('git', args, {
      cwd: workspace,
      env: { ...process.env, ...GIT_ENV, GIT_DIR: join(dir, 'shadow'), GIT_WORK_TREE: workspace },
    })
  const gitCheckpoint = (): unknown => [git('add', '-A'), git('write-tree')]
  const [scope, dataDir] = [createScope(console.error), join(dir, 'home/tandem')]
  mkdirSync(dataDir, { recursive: true })
  git('init', '-q')
  const gitFirst = await timed(gitCheckpoint)
  const { review, begin } = startReviewEngine(scope, dataDir, workspace)
  const first = await timed(() => review.cover([workspace]).then(review.sync))

  const [ours, gits] = [[] as number[], [] as number[]]
  for (let turn = 1; turn <= TURNS; turn++) {
    saveAtomically(workspace, turn, turn)
    const startedAt = performance.now()
    const end = await begin('s', turn, { command: { text: 'make', dialect: 'bash', workdir: workspace } })
    const before = performance.now() - startedAt
    for (let file = 1; file <= FILES_A_TURN; file++) saveAtomically(workspace, file * 1000, turn)
    ours.push(before + (await timed(end)))
    gits.push(await timed(gitCheckpoint))
    const count = (await review.view({ session: 's', turn, diffs: 0 }))[0]?.count
    if (count !== FILES_A_TURN) throw new Error(`Turn ${turn} has ${count} files.`)
  }
  await scope.close()
  return [
    row(`firstMs${size}`, `${size} files: the first checkpoint (ms)`, first),
    row(`firstRatio${size}`, `${size} files: against git's`, first / gitFirst, '≤ 1'),
    row(`turnMs${size}`, `${size} files: a turn's checkpoint (ms)`, median(ours)),
    row(`turnRatio${size}`, `${size} files: a turn's against git's`, median(ours) / median(gits), '≤ 0.25'),
  ]
}

/** In a real host whose model answers at once: the memory after the first copy, and the wait before the first command. */
async function inHost(workspace: string, enabled: boolean): Promise<{ mb: number; startMs: number }> {
  const world = await createWorld({ prepare: installBundle })
  try {
    await world.set({ review: { enabled } })
    const session = await world.session({}, { workspace })
    let askedAt = 0
    await session.prompt('go', () => ((askedAt = Date.now()), shell('date +%s%3N > started.txt')))
    if (enabled) await world.get(`/review?session=${session.id}&wait=1`)
    await sleep(SETTLE_MS)
    return { mb: usageOf(world.dsh.pid).mb, startMs: Number(session.read('started.txt')) - askedAt }
  } finally {
    await world.close()
  }
}

export const review: Benchmark = async () => {
  await installDsh()
  const rows: Row[] = []
  for (const size of SIZES) {
    progress(`${size} files`)
    const dir = realpathSync(mkdtempSync(join(tmpdir(), 'tandem-review-')))
    const workspace = join(dir, 'workspace')
    try {
      plantTree(workspace, size)
      // Or whichever ran first would pay for writing the tree out.
      execFileSync('sync')
      rows.push(...(await checkpoints(dir, workspace, size)))
      const [off, on] = [await inHost(workspace, false), await inHost(workspace, true)]
      rows.push(
        row(`memoryMb${size}`, `${size} files: memory added (MB)`, on.mb - off.mb, '≤ 60'),
        row(
          `heldMs${size}`,
          `${size} files: the first change is held (ms)`,
          on.startMs - off.startMs,
          '≤ 500',
        ),
      )
    } finally {
      removeDir(dir)
    }
  }
  return rows
}
