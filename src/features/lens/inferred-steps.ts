// The steps of a coding, setup or general task, reconstructed from its calls.

import type { Localized } from '../../core/text/language.ts'
import { areaOf, isCode } from './areas.ts'
import type { CallSummary, Ending } from './call-summary.ts'
import type { TaskKind } from './contract.ts'
import { LOOKING, type Work } from './verbs.ts'

const STEPS_KEPT = 40

export const STEP_TITLES = {
  locate: { en: 'Locate the problem', zh: '定位问题' },
  read: { en: 'Read the code', zh: '阅读代码' },
  look: { en: 'Look at the files', zh: '查看文件' },
  research: { en: 'Look things up', zh: '查阅资料' },
  code: { en: 'Change the code', zh: '修改代码' },
  frontend: { en: 'Change the front end', zh: '修改前端' },
  backend: { en: 'Change the back end', zh: '修改后端' },
  docs: { en: 'Write the text', zh: '编写文档' },
  config: { en: 'Change the configuration', zh: '修改配置' },
  files: { en: 'Work on the files', zh: '处理文件' },
  'write-test': { en: 'Add tests', zh: '补充测试' },
  test: { en: 'Run the tests', zh: '运行测试' },
  build: { en: 'Check the build', zh: '检查构建' },
  survey: { en: 'Check the environment', zh: '检查环境' },
  install: { en: 'Install dependencies', zh: '安装依赖' },
  run: { en: 'Run it', zh: '运行程序' },
  verify: { en: 'Verify that it works', zh: '验证是否可用' },
  ship: { en: 'Commit the changes', zh: '提交改动' },
  delegate: { en: 'Work with subagents', zh: '与子智能体协作' },
} satisfies Record<string, Localized>

export type StepKey = keyof typeof STEP_TITLES

export interface InferredSteps {
  /** Oldest first. The last one is under way. `ending` is that of its latest call. */
  steps: { id: number; key: StepKey; ending?: Ending }[]
  seen: StepKey[]
  /** The checks that the latest change has not had. */
  unchecked: StepKey[]
}

export const NO_STEPS: InferredSteps = { steps: [], seen: [], unchecked: [] }

const SETUP_ORDER: StepKey[] = ['survey', 'install', 'config', 'run']

function setupKey(work: Work, { seen }: InferredSteps): StepKey | undefined {
  const hasActed = seen.some((key) => key !== 'survey' && SETUP_ORDER.includes(key))
  if (work === 'change') return 'config'
  if (work === 'test' || (hasActed && (work === 'locate' || work === 'research'))) return 'verify'
  return LOOKING.includes(work) ? 'survey' : undefined
}

function keyFor(
  work: Work,
  path: string | undefined,
  kind: TaskKind,
  inferred: InferredSteps,
): StepKey | undefined {
  const forSetup = kind === 'setup' && setupKey(work, inferred)
  if (forSetup) return forSetup
  if (work === 'change') return path === undefined ? 'code' : areaOf(path)
  if (work === 'aside') return undefined
  // A mkdir or an rm belongs to whatever step it is made in.
  if (work === 'arrange') return inferred.seen.length === 0 ? 'files' : undefined
  if (!LOOKING.includes(work)) return work
  if (kind !== 'coding') return 'look'
  return inferred.seen.includes('read') ? 'read' : work
}

function uncheckedAfter(key: StepKey, { unchecked }: InferredSteps, kind: TaskKind): StepKey[] {
  if (kind === 'setup')
    return SETUP_ORDER.includes(key) && key !== 'survey'
      ? ['verify']
      : unchecked.filter((check) => check !== key)
  if (isCode(key)) return kind === 'coding' ? ['test', 'build'] : ['test']
  if (key === 'write-test') return [...new Set<StepKey>(['test', ...unchecked])]
  return unchecked.filter((check) => check !== key)
}

/** `step` is the id of the one that the call is the work of. */
export function inferredAfter(
  inferred: InferredSteps,
  { work, paths }: CallSummary,
  kind: TaskKind,
): { inferred: InferredSteps; step?: number } {
  const key = keyFor(work, paths[0], kind, inferred)
  const last = inferred.steps.at(-1)
  if (key === undefined) return { inferred }
  if (key === last?.key) return { inferred, step: last.id }
  const step = (last?.id ?? 0) + 1
  return {
    step,
    inferred: {
      steps: [...inferred.steps, { id: step, key }].slice(-STEPS_KEPT),
      seen: [...new Set([...inferred.seen, key])],
      unchecked: uncheckedAfter(key, inferred, kind),
    },
  }
}

/** Of a command that writes a script and runs it, only the run can have failed. */
export const inferredWithEnding = (
  inferred: InferredSteps,
  ids: number[],
  ending: Ending,
): InferredSteps => ({
  ...inferred,
  steps: inferred.steps.map((step) =>
    ids.includes(step.id)
      ? { ...step, ending: step.id === ids.at(-1) || ending === 'refused' ? ending : 'done' }
      : step,
  ),
})

/** What usually follows, given what has happened. */
export function stepsToCome({ seen, unchecked }: InferredSteps, kind: TaskKind): StepKey[] {
  const after = (order: StepKey[]): StepKey[] =>
    order.slice(order.findLastIndex((key) => seen.includes(key)) + 1)
  if (kind === 'setup') return seen.includes('verify') ? unchecked : [...after(SETUP_ORDER), 'verify']
  if (kind !== 'coding') return unchecked
  const tests: StepKey[] = seen.includes('write-test') ? [] : ['write-test']
  if (!seen.some(isCode)) return [...after(['locate', 'read']), 'code', ...tests, 'test', 'build']
  return [...(unchecked.includes('test') ? tests : []), ...unchecked]
}
