import { verbatim, type Words } from '../../core/language.ts'
import { kept, type Deed } from './deeds.ts'
import { closingSentences, intentOf } from './intent.ts'
import type { Work } from './verbs.ts'

const STOPS_MIN = 2
const STOPS_MAX = 20
/** One stray call or word must not skip most of the route. */
const LEAP_MAX = 2
/** Of two stops for the same work, the first gets this many calls. */
const CALLS_PER_STOP = 2

export interface Stop {
  title: Words
  works: Work[]
  /** How a model says that it has got there. */
  cue: RegExp | undefined
}

/** Steps that are known beforehand: the outline for a kind of task, or the model's numbered plan. */
export interface Route {
  stops: Stop[]
  isPlan: boolean
  index: number
  /** Made since the current stop was reached. */
  calls: number
}

export const beginRoute = (stops: Stop[], isPlan: boolean): Route => ({ stops, isPlan, index: 0, calls: 0 })

const ITEM = /^[#*\s]{0,6}(?:step\s*)?[（(]?(\d{1,2})(?:[.:](?!\d)|[)、）．：])\**\s*(\S.*)$/i
const ANNOUNCES_PLAN =
  /\b(?:plan|steps|approach|I['’]ll|I will|going to)\b|计划|步骤|方案|思路|我将|我会|打算|[几两三四五六]步/i
const LOOKS_BACK = /\b(?:I|we)(?:['’]ve| have)\b|\b(?:did|changed|modified|reproduce)\b|已经|已完成|复现步骤/i

function planStop(item: string): Stop {
  const title = kept(item.replace(/\*\*|`/g, '').replace(/[:：]\s*$/, ''))
  const work = intentOf(title)?.work
  const files = title.match(/\b[\w-]{1,60}\.[a-z]{1,5}\b/gi)?.map((name) => name.replace('.', '\\.'))
  return {
    title: verbatim(title),
    works: work && work !== 'aside' ? [work] : [],
    cue: files && new RegExp(files.join('|')),
  }
}

/** The first numbered list that is introduced as a plan. Findings and summaries are numbered too. */
export function planIn(text: string): Route | undefined {
  const lines = kept(text)
    .split('\n')
    .filter((line) => line.trim())
  const start = lines.findIndex((line, index) => {
    const lead = lines[index - 1] ?? ''
    return ITEM.exec(line)?.[1] === '1' && ANNOUNCES_PLAN.test(lead) && !LOOKS_BACK.test(lead)
  })
  const stops: Stop[] = []
  for (const line of start < 0 ? [] : lines.slice(start)) {
    const [, number, item = ''] = ITEM.exec(line) ?? []
    if (Number(number) === stops.length + 1) stops.push(planStop(item))
  }
  return stops.length >= STOPS_MIN ? beginRoute(stops.slice(0, STOPS_MAX), true) : undefined
}

const moveTo = (route: Route, index: number): Route =>
  index > route.index && index < route.stops.length ? { ...route, index, calls: 0 } : route

function leap(route: Route, fits: (stop: Stop) => boolean | undefined): Route {
  const ahead = route.stops.slice(route.index + 1, route.index + 1 + LEAP_MAX)
  return moveTo(route, route.index + 1 + ahead.findIndex(fits))
}

/** The step that a text names last, as in "Step 3", "第三步" or a line that begins with "3.". From 1. */
function numberIn(text: string): number {
  const named = [...text.matchAll(/\bstep (\d{1,2})\b|第\s?([\d一二三四五六七八九十]{1,2})\s?步/gi)].at(-1)
  const numbered = text.split('\n').flatMap((line) => ITEM.exec(line)?.[1] ?? [])
  const word = named?.[1] ?? named?.[2] ?? (numbered.length === 1 ? numbered[0] : undefined)
  return word ? Number(word) || '一二三四五六七八九十'.indexOf(word) + 1 : 0
}

/** Follows what the model says or thinks before its next call. */
export function routeAfterWords(route: Route, text: string): Route {
  const number = route.isPlan ? numberIn(text.slice(-2000)) : 0
  if (number > 0) return moveTo(route, number - 1)
  const [sentence = ''] = closingSentences(text)
  const isNamed = ({ cue }: Stop): boolean | undefined => cue?.test(sentence)
  return route.stops.slice(route.index, route.index + 1).some(isNamed) ? route : leap(route, isNamed)
}

export function routeAfterCall(route: Route, { work, subject }: Deed): Route {
  if (work === 'aside') return route
  const fits = ({ works }: Stop): boolean => works.includes(work)
  const isNamed = (stop: Stop): boolean | undefined => route.isPlan && stop.cue?.test(subject)
  const here = route.stops.slice(route.index, route.index + 1)
  const staysForWork = here.some(fits) && (route.isPlan || route.calls < CALLS_PER_STOP)
  const named = here.some(isNamed) ? undefined : leap(route, isNamed)
  const moved = named === route && !staysForWork ? leap(route, fits) : (named ?? route)
  return { ...moved, calls: moved.calls + 1 }
}

/** How far along it is after `more` further calls, from 0 to 1. Calls alone never complete a stop. */
export function positionOn({ stops, index, calls }: Route, more: number): number {
  return (index + (calls + more) / (calls + more + CALLS_PER_STOP)) / stops.length
}
