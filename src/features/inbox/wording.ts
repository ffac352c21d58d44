import { joinLocalized, type Language, type Localized } from '../../core/text/language.ts'
import type { FinishedView } from './contract.ts'
import type { Finished } from './store.ts'

const OUTCOMES: Record<FinishedView['outcome'], Localized> = {
  done: { en: 'Finished', zh: '已完成' },
  failed: { en: 'Failed', zh: '出错' },
  stopped: { en: 'Stopped before the end', zh: '已中途停止' },
  'cut-short': { en: 'Cut short before the end', zh: '未完成即被中断' },
}

export const INTERRUPTED = { en: 'dsh stopped while it was at work', zh: 'dsh 在任务进行中退出了' }

export function viewOfFinished({ seenAt, ...finished }: Finished, language: Language): FinishedView {
  const { outcome, reply } = finished
  const own = finished.result[language]
  const result = [(outcome !== 'done' || !own) && OUTCOMES[outcome][language], own]
    .filter(Boolean)
    .join(' · ')
  return {
    ...finished,
    result,
    summary: [result, reply].filter(Boolean).join(' · '),
    seen: seenAt !== undefined,
  }
}

/** Undefined when nothing happened. */
export function whileAwayLine(ended: Pick<Finished, 'tone'>[], waiting: number): Localized | undefined {
  const bad = ended.filter(({ tone }) => tone === 'bad').length
  const rest = ended.length - bad
  const parts = [
    waiting > 0 && { en: `${waiting} waiting for you`, zh: `${waiting} 项等你处理` },
    rest > 0 && { en: `${rest} finished`, zh: `${rest} 项已完成` },
    bad > 0 && { en: `${bad} ended with a problem`, zh: `${bad} 项结束时有问题` },
  ].flatMap((part) => part || [])
  const { en, zh } = joinLocalized(parts, ' · ')
  return en ? { en: `While you were away: ${en}`, zh: `你离开期间：${zh}` } : undefined
}
