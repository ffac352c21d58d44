import { clip, oneLine } from '../../core/text/format.ts'
import { durationOf, type Language, type Localized } from '../../core/text/language.ts'
import type { Alert } from '../../services/alerts/contract.ts'
import type { ShownAsk } from '../../services/requests/contract.ts'
import type { WaitingRequest } from '../../services/requests/index.ts'
import { needsYou } from '../../services/requests/wording.ts'
import { SUMMARY_MAX_CHARS, type TaskReport } from '../task-report.ts'

type End = 'done' | 'failed' | 'cut-short'

const LEADS: Record<End, Localized> = {
  done: { en: 'Done: ', zh: '已完成：' },
  failed: { en: 'Failed: ', zh: '出错：' },
  'cut-short': { en: 'Cut short: ', zh: '被中断：' },
}

const ENDED: Localized = { en: 'Ended: ', zh: '已结束：' }
const AT_LIMIT: Localized = {
  en: 'It ended early, perhaps at a limit. Send "continue" to go on.',
  zh: '任务提前结束了，可能是达到了限制。发送“继续”可接着做。',
}

const short = (text: string): string => clip(oneLine(text), SUMMARY_MAX_CHARS)
const joined = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' · ')

export function alertOfEnd(
  { event, sessionId, durationMs }: { event: End; sessionId: string; durationMs: number },
  { title, automation, result, tone, reply }: TaskReport,
  language: Language,
): Alert {
  const lead = event === 'done' && tone !== 'good' ? ENDED : LEADS[event]
  return {
    event,
    sessionId,
    title: lead[language] + joined(automation, title),
    body: joined(
      durationOf(durationMs)[language],
      result[language],
      reply || (event === 'cut-short' && AT_LIMIT[language]),
    ),
    ...(event === 'done' && { tone }),
  }
}

function askedOf(ask: ShownAsk, language: Language, withCommand: boolean): string {
  if (ask.kind === 'approval') {
    const waiting = { en: `Waiting for your approval: ${ask.tool}`, zh: `等待你批准：${ask.tool}` }
    return joined(waiting[language], withCommand && joined(short(ask.command), short(ask.reason[language])))
  }
  const [first, ...more] = ask.questions
  const others = { en: `and ${more.length} more`, zh: `另有 ${more.length} 个问题` }
  const options = first?.options.map(({ label }) => label).join(' / ') ?? ''
  return joined(
    short(`${first?.question} ${first?.detail}`),
    short(options),
    more.length > 0 && others[language],
  )
}

interface RequestContext {
  title: string
  automation: string
  durationMs: number
  withCommand: boolean
}

export function alertOfRequest(
  { session, ask }: WaitingRequest,
  { title, durationMs, automation, withCommand }: RequestContext,
  language: Language,
): Alert {
  return {
    event: 'needs-you',
    sessionId: session,
    title: needsYou(joined(automation, title))[language],
    body: joined(durationOf(durationMs)[language], askedOf(ask, language, withCommand)),
  }
}
