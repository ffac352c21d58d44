// What the panel says in its own words: the ending, the thinking line, the summary and the warnings.

import { countOf, durationOf, filesChanged, joinLocalized, type Localized } from '../../core/text/language.ts'
import { phraseOf } from './call-summary.ts'
import { stateOf, type CheckState } from './checks.ts'
import { breakOf, changedCountOf, remarksOn } from './result.ts'
import { todosLeft, type Turn } from './turn.ts'

/** A repeat that the agent has since moved on from is no longer worth a warning. */
const REPEAT_WITHIN_CALLS = 3

export function endingOf(turn: Turn): Localized {
  const [done, all] = [turn.todos.length - todosLeft(turn.todos), turn.todos.length]
  const faults = remarksOn(turn).filter(({ weight }) => weight !== 'good')
  const { en, zh } =
    done < all ? { en: `${done} of ${all} done`, zh: `完成 ${done}/${all} 项` } : joinLocalized(faults, ' · ')
  return (
    breakOf(turn) ?? (en ? { en: `Ended, ${en}`, zh: `已结束，${zh}` } : { en: 'Finished', zh: '全部完成' })
  )
}

export function thinkingOf({
  ended,
  approvals,
  running,
  output,
  intent,
  finished,
}: Turn): Localized | undefined {
  if (ended) return undefined
  if (approvals.length > 0) return { en: 'Needs your approval to go on', zh: '需要你批准才能继续' }
  if (running.some(({ summary }) => summary.verb === 'ask'))
    return { en: 'Needs your answer to go on', zh: '需要你回答才能继续' }
  if (running.length > 0) return undefined
  if (output === 'text') return { en: 'Writing to you', zh: '正在给你写回复' }
  if (output === 'writing') return { en: "Composing a file's new text", zh: '正在生成文件内容' }
  if (intent) return intent.line
  const last = finished.at(-1)
  if (!last) return { en: 'Taking in the request', zh: '正在理解你的需求' }
  return last.ending === 'failed'
    ? { en: 'Working out why that failed', zh: '分析刚才失败的原因' }
    : { en: 'Going through the result', zh: '查看结果，决定下一步' }
}

function tallyOf(turn: Turn): Localized | undefined {
  const { files, retries } = turn
  const read = files.filter(({ change }) => change === 'read').length
  const changed = changedCountOf(turn)
  const parts = [
    read > 0 && { en: `${countOf(read, 'file')} read`, zh: `读取了 ${read} 个文件` },
    changed > 0 && filesChanged(changed),
    retries > 0 && { en: `${countOf(retries, 'model request')} retried`, zh: `重试了 ${retries} 次模型请求` },
  ].filter((part) => part !== false)
  if (parts.length === 0) return undefined
  return { en: parts.map(({ en }) => en).join(', '), zh: parts.map(({ zh }) => zh).join('，') }
}

const TEST_SENTENCES: Record<CheckState, Localized> = {
  running: { en: 'The last test run is still running', zh: '最近一次测试仍在运行' },
  failed: { en: 'The last test run failed', zh: '最近一次测试未通过' },
  unknown: { en: 'It is not known whether the tests pass', zh: '无法确定测试是否通过' },
  stale: { en: 'No test has run since the last change', zh: '最近的改动还没有跑过测试' },
  passed: { en: 'The last test run passed', zh: '最近一次测试已通过' },
}

/** The present judgement and the next move, in a few sentences. */
export function summaryOf(
  turn: Turn,
  awaited: Localized | undefined,
  next: Localized | undefined,
): Localized {
  const tests = stateOf(turn.checks, 'test')
  const sentences = [
    tallyOf(turn),
    tests && TEST_SENTENCES[tests],
    awaited ?? (turn.ended ? endingOf(turn) : thinkingOf(turn)),
    next && { en: `Next: ${next.en}`, zh: `下一步：${next.zh}` },
  ].filter((sentence) => sentence !== undefined)
  return {
    en: sentences.map(({ en }) => `${en.replace(/\.$/, '')}.`).join(' '),
    zh: sentences.map(({ zh }) => `${zh.replace(/[.。]$/, '')}。`).join(''),
  }
}

function retryWarning({ retry }: Turn): Localized | undefined {
  if (!retry) return undefined
  const wait = durationOf(Math.max(1000, retry.delayMs))
  const cause = retry.rateLimited
    ? { en: 'The model is rate-limited', zh: '模型被限流' }
    : { en: 'The model request failed', zh: '模型请求失败' }
  return {
    en: `${cause.en}. Retry ${retry.attempt}, after ${wait.en}.`,
    zh: `${cause.zh}，${wait.zh}后进行第 ${retry.attempt} 次重试。`,
  }
}

function repeatWarning({ finished }: Turn): Localized | undefined {
  const latest = finished.slice(-REPEAT_WITHIN_CALLS)
  const call = latest.findLast(
    ({ failures, fingerprint }, index) =>
      failures > 1 && !latest.slice(index + 1).some((later) => later.fingerprint === fingerprint),
  )
  if (!call) return undefined
  const { en, zh } = phraseOf(call.summary, 'doing')
  return {
    en: `The same call has failed ${call.failures} times: ${en}`,
    zh: `同一操作已连续失败 ${call.failures} 次：${zh}`,
  }
}

function silenceWarning({ running }: Turn, silentMs: number): Localized {
  const { en, zh } = durationOf(silentMs)
  return running.length > 0
    ? { en: `No result from this call for over ${en}.`, zh: `这一步已超过 ${zh}没有结果。` }
    : { en: `Nothing from the model for over ${en}.`, zh: `模型已超过 ${zh}没有响应。` }
}

/** `silentMs` is set once nothing has been heard for that long. */
export function warningsOf(turn: Turn, silentMs: number | undefined): Localized[] {
  if (turn.ended) return []
  const silence = silentMs === undefined ? undefined : silenceWarning(turn, silentMs)
  return [retryWarning(turn), repeatWarning(turn), silence].filter((warning) => warning !== undefined)
}
