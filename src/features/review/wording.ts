// Shared with the browser: no Node imports.

import { countOf, type Localized } from '../../core/text/language.ts'
import type { Certainty, Direction, Effect, FileKind, Obstacle, Outcome, ReviewFile } from './contract.ts'

export const KINDS: Record<FileKind, Localized> = {
  created: { en: 'created', zh: '新建' },
  modified: { en: 'modified', zh: '修改' },
  deleted: { en: 'deleted', zh: '删除' },
  renamed: { en: 'moved', zh: '移动' },
}

export const OBSTACLES: Record<Obstacle, Localized> = {
  secret: { en: 'it may hold secrets, so it was not copied', zh: '可能含有机密，因此没有保存副本' },
  'too-large': { en: 'it is larger than review.maxFileMb', zh: '大小超过了 review.maxFileMb' },
  'no-room': { en: 'there was no room for a copy', zh: '没有空间保存副本' },
  'not-in-time': { en: 'it changed before a copy had been taken', zh: '改动发生时还没来得及保存副本' },
  'moved-in': { en: 'it was moved here from a place that is not followed', zh: '是从未跟踪的位置移过来的' },
  'in-git': { en: 'it is inside .git', zh: '位于 .git 之内' },
  unreadable: { en: 'it could not be read', zh: '无法读取' },
  'copy-gone': { en: 'its stored copy is gone', zh: '保存的副本已不存在' },
  'changed-since': {
    en: 'it has since been changed in the same place, moved or deleted',
    zh: '后来同一处又被改过，或文件已被移动、删除',
  },
  'in-doubt': { en: 'someone else may have changed it', zh: '可能是别人改的' },
  'behind-link': { en: 'its folder is now a link', zh: '所在文件夹现在是一个链接' },
  'not-writable': { en: 'it could not be written', zh: '无法写入' },
}

export const EFFECTS: Record<Effect, Record<'planned' | 'done', Localized>> = {
  restored: { planned: { en: 'restore', zh: '恢复' }, done: { en: 'restored', zh: '已恢复' } },
  merged: {
    planned: { en: 'restore, keeping other edits', zh: '恢复，并保留其他改动' },
    done: { en: 'restored, keeping other edits', zh: '已恢复，并保留了其他改动' },
  },
  recreated: { planned: { en: 'bring back', zh: '找回' }, done: { en: 'brought back', zh: '已找回' } },
  deleted: { planned: { en: 'delete', zh: '删除' }, done: { en: 'deleted', zh: '已删除' } },
}

export const DIRECTIONS: Record<Direction, Localized> = {
  undo: { en: 'Undo', zh: '撤销' },
  redo: { en: 'Redo', zh: '重做' },
}

export const DOUBTS: Record<Exclude<Certainty, 'sure'>, Localized> = {
  likely: { en: 'author in doubt: it changed while a command ran', zh: '作者存疑：改动发生在命令运行期间' },
  possible: {
    en: "author in doubt: it changed while a background job or another session's command ran",
    zh: '作者存疑：改动发生在后台任务或其他会话的命令运行期间',
  },
}

export const FILE_TOOLS_ONLY: Localized = {
  en: 'This workspace is a home folder or a huge tree, so only what file tools change is recorded.',
  zh: '此工作区是主目录或文件过多，因此只记录文件工具所做的改动。',
}

export const PARTIAL: Localized = {
  en: 'Some changes of this turn may not have been recorded.',
  zh: '这一轮的部分改动可能没有被记录。',
}

export const RUNNING: Localized = {
  en: 'The agent is still working, and has to be stopped first.',
  zh: '智能体仍在工作，需要先停止。',
}

export const turnTitle = (id: number): Localized => ({ en: `Turn ${id}`, zh: `第 ${id} 轮` })

export function remarksOn({ noCopy, certainty, undone, modes }: ReviewFile): Localized[] {
  const reason = noCopy && OBSTACLES[noCopy]
  return [
    undone && (undone === 'all' ? { en: 'undone', zh: '已撤销' } : { en: 'partly undone', zh: '已部分撤销' }),
    reason && { en: `not restorable: ${reason.en}`, zh: `无法恢复：${reason.zh}` },
    certainty !== 'sure' && DOUBTS[certainty],
    modes && { en: `mode ${modes.join(' → ')}`, zh: `权限 ${modes.join(' → ')}` },
  ].filter((remark) => typeof remark === 'object')
}

export function summaryOf({ done, left }: Outcome, isPlanned: boolean): Localized {
  const changed = isPlanned
    ? { en: `${countOf(done.length, 'file')} will be changed`, zh: `将改动 ${done.length} 个文件` }
    : { en: `${countOf(done.length, 'file')} changed back`, zh: `已改回 ${done.length} 个文件` }
  const nothing = isPlanned
    ? { en: 'There is nothing to change', zh: '没有需要改动的文件' }
    : { en: 'Nothing was changed', zh: '没有改动任何文件' }
  const { en, zh } = done.length > 0 ? changed : nothing
  return left.length > 0
    ? { en: `${en}; ${left.length} left alone.`, zh: `${zh}，${left.length} 个保持原样。` }
    : { en: `${en}.`, zh: `${zh}。` }
}
