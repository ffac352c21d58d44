import { basename } from 'node:path'
import { redact } from '../../core/secrets/redact.ts'
import { clip, oneLine } from '../../core/text/format.ts'
import { durationOf, filesChanged, type Language, type Localized } from '../../core/text/language.ts'
import type { Alert } from '../../services/alerts/contract.ts'
import type { Remark } from '../offers.ts'
import type { Occurrence } from './tasks.ts'

export const TITLE_MAX_CHARS = 100
const SUMMARY_MAX_CHARS = 160
/** Enough beyond what is shown to recognise a secret that begins inside it. */
const READ_CHARS = 8000

const LEADS: Record<Occurrence['event'], Localized> = {
  done: { en: 'Done: ', zh: '已完成：' },
  failed: { en: 'Failed: ', zh: '出错：' },
  'cut-short': { en: 'Cut short: ', zh: '被中断：' },
  'needs-you': { en: 'Needs you: ', zh: '等你处理：' },
}

const ENDED: Localized = { en: 'Ended: ', zh: '已结束：' }

/** A reply's prose, without its code blocks and the marks of Markdown. */
const proseOf = (markdown: string): string =>
  markdown
    .replace(/^[ \t]*(```|~~~)[^]*?(?:^[ \t]*\1.*|$(?![^]))/gm, '')
    .replace(/!?\[([^\]\n]{0,300})\]\([^)\n]{0,2000}\)/g, '$1')
    .replace(/^[ \t]*(?:#{1,6} |[-*+] |> |[-|: ]{3,}$)|\*\*|`/gm, '')

/** One redacted line of at most `limit` characters. */
export async function lineOf(text: string, limit: number, tidy = (safe: string) => safe): Promise<string> {
  // Before the tidying, which can hide what marks a secret, and after it, which can join one to its name.
  const tidied = tidy(await redact(text.slice(0, READ_CHARS)))
  return clip(oneLine(await redact(tidied)).replace(/[\uFFFE\uFFFF]/g, ''), limit).toWellFormed()
}

export const nameOf = (id: string, title: string | undefined, workspace: string | undefined): string =>
  title?.trim() || basename(workspace ?? '') || id.replace(/^session-/, '').slice(0, 8)

function defaultSummary({ event, tool }: Occurrence): Localized | undefined {
  // The call's arguments stay out: an alert can be read on a locked screen.
  if (tool !== undefined) return { en: `Waiting for your approval: ${tool}`, zh: `等待你批准：${tool}` }
  if (event === 'needs-you') return { en: 'Waiting for your answer', zh: '等待你回答' }
  return event === 'cut-short'
    ? {
        en: 'It hit a limit before the end. Send "continue" to go on.',
        zh: '因达到限制而提前结束，发送“继续”可接着做。',
      }
    : undefined
}

export async function alertFor(
  occurrence: Occurrence,
  name: string,
  language: Language,
  changedFiles = 0,
  remarks: Remark[] = [],
): Promise<Alert> {
  const { event, sessionId, durationMs, text } = occurrence
  const summary = await lineOf(
    text || (defaultSummary(occurrence)?.[language] ?? ''),
    SUMMARY_MAX_CHARS,
    proseOf,
  )
  const lead = remarks.some(({ weight }) => weight === 'bad') ? ENDED : LEADS[event]
  return {
    event,
    sessionId,
    title: lead[language] + (await lineOf(name, TITLE_MAX_CHARS)),
    body: [
      durationOf(durationMs)[language],
      changedFiles > 0 && filesChanged(changedFiles)[language],
      await lineOf(remarks.map((remark) => remark[language]).join(' · '), SUMMARY_MAX_CHARS),
      summary,
    ]
      .filter(Boolean)
      .join(' · '),
  }
}
