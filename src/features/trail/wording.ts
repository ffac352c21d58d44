// Shared with the browser: no Node imports.

import { countOf, type Localized } from '../../core/text/language.ts'
import { NOT_FINISHED } from '../../services/workspace/contract.ts'
import type { Author, Burst, Cause, ChangeKind, FlushResult } from './contract.ts'

export const KINDS: Record<ChangeKind, Localized> = {
  created: { en: 'created', zh: '新建' },
  modified: { en: 'modified', zh: '修改' },
  deleted: { en: 'deleted', zh: '删除' },
  renamed: { en: 'renamed', zh: '重命名' },
}

/** Stands in for the kind of a burst. */
export const BURST_TAGS: Record<Cause | 'many', Localized> = {
  many: { en: 'many', zh: '批量' },
  git: { en: 'git', zh: 'git' },
  sweep: { en: 'command', zh: '命令' },
  background: { en: 'background', zh: '后台' },
  muted: { en: 'muted', zh: '已静音' },
  older: { en: 'older', zh: '较早' },
}

export const ONLY: Record<NonNullable<Burst['only']>, Localized> = {
  whitespace: { en: 'only whitespace changed', zh: '只有空白字符变化' },
  punctuation: { en: 'only whitespace and punctuation changed', zh: '只有空白字符和标点变化' },
}

/** What is said after the number of files. */
export const CAUSES: Record<Exclude<Cause, 'git'>, Localized> = {
  sweep: { en: 'changed', zh: '有改动' },
  background: {
    en: 'changed in the background, while no one was at the computer',
    zh: '在无人操作时于后台发生改动',
  },
  muted: {
    en: 'kept changing, so further changes may go unreported',
    zh: '在持续变化，之后的改动可能不再报告',
  },
  older: { en: 'changed earlier, too many to show', zh: '在更早时有改动，数量太多，无法逐一显示' },
}

/** As said to the person. */
export const AUTHORS: Record<Author, Localized> = {
  user: { en: 'you', zh: '你' },
  'other-session': { en: 'another session', zh: '另一个会话' },
  unknown: { en: 'author unknown', zh: '作者不明' },
}

interface Remarkable {
  omission?: Localized | undefined
  files?: number | undefined
  only?: Burst['only']
  command?: string | undefined
}

/** What else a person is told of a change: why it has no diff or how many files went with it, and what was running. */
export function remarksOn({ omission, files, only, command }: Remarkable): Localized[] {
  const remarks: Localized[] = only ? [ONLY[only]] : []
  if (omission) remarks.push({ en: `No diff: ${omission.en}`, zh: `没有差异内容：${omission.zh}` })
  else if (files) remarks.push({ en: `with ${countOf(files, 'file')}`, zh: `含 ${files} 个文件` })
  if (command) remarks.push({ en: `while the agent ran ${command}`, zh: `发生在智能体运行 ${command} 期间` })
  return remarks
}

export const sizeOf = ({ counts }: Pick<Burst, 'counts'>): number =>
  Object.values(counts).reduce((sum, count) => sum + count, 0)

/** "3000 changes at once (2990 created, 10 modified)", or with a cause "12 files changed". */
export function describeBurst(burst: Pick<Burst, 'counts' | 'cause'>): Localized {
  const [size, { cause }] = [sizeOf(burst), burst]
  const counts = (Object.keys(KINDS) as ChangeKind[]).flatMap((kind) =>
    burst.counts[kind] ? [[kind, burst.counts[kind]] as const] : [],
  )
  if (size === 0) return { en: 'no net change to files', zh: '文件没有净变化' }
  const [en, zh] = [
    counts.map(([kind, count]) => `${count} ${kind}`).join(', '),
    counts.map(([kind, count]) => `${KINDS[kind].zh} ${count}`).join('，'),
  ]
  if (!cause)
    return { en: `${countOf(size, 'change')} at once (${en})`, zh: `一次性 ${size} 项改动（${zh}）` }
  const what = CAUSES[cause === 'git' ? 'sweep' : cause]
  const kinds = burst.counts.modified === size ? { en: '', zh: '' } : { en: ` (${en})`, zh: `（${zh}）` }
  return { en: `${countOf(size, 'file')} ${what.en}${kinds.en}`, zh: `${size} 个文件${what.zh}${kinds.zh}` }
}

const ACTIONS_SHOWN = 5

/** "git stash on main, then switch main → fix". It is in git's own words, in any language. */
export function describeGit({ operations = [] }: Pick<Burst, 'operations'>): string {
  const actions = operations
    .flatMap((each) => each.actions)
    .map((action, index, all) => (index < all.length - 1 ? action.replace(NOT_FINISHED, '') : action))
    .filter((action, index, all) => action !== all[index - 1])
  const shown =
    actions.length > ACTIONS_SHOWN ? [actions[0], '…', ...actions.slice(2 - ACTIONS_SHOWN)] : actions
  return `git ${shown.join(', then ')}`
}

export const conflictsIn = (names: string): Localized => ({
  en: `conflicts in ${names}`,
  zh: `存在冲突：${names}`,
})

export const FLUSH_RESULTS: Record<FlushResult['result'], Localized> = {
  woken: { en: 'Sent. The agent is looking at the changes.', zh: '已发送，智能体正在查看这些改动。' },
  appended: {
    en: 'The changes are in the conversation. The agent sees them with your next message.',
    zh: '改动已写入对话，智能体会在你发下一条消息时看到。',
  },
  later: {
    en: 'The agent gets the changes with its next step.',
    zh: '智能体会在下一步收到这些改动。',
  },
  nothing: { en: 'No changes are waiting.', zh: '没有待发的改动。' },
}
