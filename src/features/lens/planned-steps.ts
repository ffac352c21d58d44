import { verbatim, type Localized } from '../../core/text/language.ts'
import { kept, type CallSummary, type Ending } from './call-summary.ts'
import { closingSentences, intentOf } from './intent.ts'
import { LOOKING, type Work } from './verbs.ts'

const STEPS_MIN = 2
const STEPS_MAX = 20
/** One stray call or word must not skip most of the steps. */
const SKIP_MAX = 2
/** Of two steps for the same work, the first gets this many calls. */
const CALLS_PER_STEP = 2

export interface PlannedStep {
  title: Localized
  works: Work[]
  /** How a model says that it has got there. */
  cue: RegExp | undefined
  /** A call of the right kind does it only if the model or the call names it: not every script cleans data. */
  needsCue?: boolean
  /** That of the latest call that did it. */
  ending?: Ending
}

/** Steps that are known beforehand: the outline for a kind of task, or the model's numbered plan. */
export interface PlannedSteps {
  steps: PlannedStep[]
  isPlan: boolean
  index: number
  /** Made since the current step was reached. */
  calls: number
  /** The model has said that it is at the current step. */
  isNamed: boolean
}

export const beginSteps = (steps: PlannedStep[], isPlan: boolean): PlannedSteps => ({
  steps,
  isPlan,
  index: 0,
  calls: 0,
  isNamed: false,
})

const ITEM = /^[#*\s]{0,6}(?:step\s*)?[（(]?(\d{1,2})(?:[.:](?!\d)|[)、）．：])\**\s*(\S.*)$/i
const ANNOUNCES_PLAN =
  /\b(?:plan|steps|approach|I['’]ll|I will|going to)\b|计划|步骤|方案|思路|我将|我会|打算|[几两三四五六]步/i
const LOOKS_BACK = /\b(?:I|we)(?:['’]ve| have)\b|\b(?:did|changed|modified|reproduce)\b|已经|已完成|复现步骤/i

function planStep(item: string): PlannedStep {
  const title = kept(item.replace(/\*\*|`/g, '').replace(/[:：]\s*$/, ''))
  const work = intentOf(title)?.work
  const files = title
    .match(/(?:[\w-]{1,60}|\p{sc=Han}{1,2})\.[a-z]{1,5}\b/giu)
    ?.map((name) => name.replace('.', '\\.'))
  return {
    title: verbatim(title),
    works: work && work !== 'aside' ? [work] : [],
    cue: files && new RegExp(files.join('|')),
  }
}

/** The first numbered list that is introduced as a plan. Findings and summaries are numbered too. */
export function planIn(text: string): PlannedSteps | undefined {
  const lines = kept(text)
    .split('\n')
    .filter((line) => line.trim())
  const start = lines.findIndex((line, index) => {
    const lead = lines[index - 1] ?? ''
    return ITEM.exec(line)?.[1] === '1' && ANNOUNCES_PLAN.test(lead) && !LOOKS_BACK.test(lead)
  })
  const steps: PlannedStep[] = []
  for (const line of start < 0 ? [] : lines.slice(start)) {
    const [, number, item = ''] = ITEM.exec(line) ?? []
    if (Number(number) === steps.length + 1) steps.push(planStep(item))
  }
  return steps.length >= STEPS_MIN ? beginSteps(steps.slice(0, STEPS_MAX), true) : undefined
}

const moveTo = (planned: PlannedSteps, index: number): PlannedSteps =>
  index > planned.index && index < planned.steps.length
    ? { ...planned, index, calls: 0, isNamed: false }
    : planned

function skipTo(planned: PlannedSteps, fits: (step: PlannedStep) => boolean | undefined): PlannedSteps {
  const ahead = planned.steps.slice(planned.index + 1, planned.index + 1 + SKIP_MAX)
  return moveTo(planned, planned.index + 1 + ahead.findIndex(fits))
}

/** The step that a text names last, as in "Step 3", "第三步" or a line that begins with "3.". From 1. */
function numberIn(text: string): number {
  const named = [...text.matchAll(/\bstep (\d{1,2})\b|第\s?([\d一二三四五六七八九十]{1,2})\s?步/gi)].at(-1)
  const numbered = text.split('\n').flatMap((line) => ITEM.exec(line)?.[1] ?? [])
  const word = named?.[1] ?? named?.[2] ?? (numbered.length === 1 ? numbered[0] : undefined)
  return word ? Number(word) || '一二三四五六七八九十'.indexOf(word) + 1 : 0
}

/** Follows what the model says or thinks before its next call. */
export function plannedAfterWords(planned: PlannedSteps, text: string): PlannedSteps {
  const number = planned.isPlan ? numberIn(text.slice(-2000)) : 0
  if (number > 0) return { ...moveTo(planned, number - 1), isNamed: true }
  const [sentence = ''] = closingSentences(text)
  const isNamed = ({ cue }: PlannedStep): boolean | undefined => cue?.test(sentence)
  const moved = planned.steps.slice(planned.index, planned.index + 1).some(isNamed)
    ? planned
    : skipTo(planned, isNamed)
  return moved.steps.slice(moved.index, moved.index + 1).some(isNamed) ? { ...moved, isNamed: true } : moved
}

export function plannedAfterCall(planned: PlannedSteps, { work, subject }: CallSummary): PlannedSteps {
  if (work === 'aside') return planned
  const fits = ({ works }: PlannedStep): boolean => works.includes(work)
  const isNamed = (step: PlannedStep): boolean | undefined => planned.isPlan && step.cue?.test(subject)
  const here = planned.steps.slice(planned.index, planned.index + 1)
  const staysForWork = here.some(fits) && (planned.isPlan || planned.calls < CALLS_PER_STEP)
  const named = here.some(isNamed) ? undefined : skipTo(planned, isNamed)
  const moved = named === planned && !staysForWork ? skipTo(planned, fits) : (named ?? planned)
  return { ...moved, calls: moved.calls + 1 }
}

/** Whether a call is the work of the current step, and was not just made while we took that to be under way. */
export function doesStep(
  { steps, index, isPlan, isNamed }: PlannedSteps,
  { work, subject, preview }: CallSummary,
): boolean {
  const step = steps[index]
  if (!step || work === 'aside') return false
  const { works, cue, needsCue } = step
  if (isPlan)
    return (
      works.length === 0 ||
      works.includes(work) ||
      (!LOOKING.includes(work) && (isNamed || cue?.test(subject) === true))
    )
  return works.includes(work) && (!needsCue || isNamed || cue?.test(`${subject} ${preview}`) === true)
}

export const plannedWithEnding = (
  planned: PlannedSteps,
  title: string | undefined,
  ending: Ending,
): PlannedSteps => ({
  ...planned,
  steps: planned.steps.map((step) => (step.title.en === title ? { ...step, ending } : step)),
})

/** How far along it is after `more` further calls, from 0 to 1. Calls alone never complete a step. */
export function positionOn({ steps, index, calls }: PlannedSteps, more: number): number {
  return (index + (calls + more) / (calls + more + CALLS_PER_STEP)) / steps.length
}
