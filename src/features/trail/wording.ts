// Shared with the browser: no Node imports.

import { countOf, words, type Words } from '../../core/language.ts'
import type { Author, Burst, ChangeKind, FlushResult, Omission } from './contract.ts'

export const KINDS: Record<ChangeKind, Words> = {
  created: { en: 'created', zh: '新建' },
  modified: { en: 'modified', zh: '修改' },
  deleted: { en: 'deleted', zh: '删除' },
  renamed: { en: 'renamed', zh: '重命名' },
}

/** Stands in for the kind of a burst. */
export const MANY: Words = { en: 'many', zh: '批量' }

/** As said to the person. */
export const AUTHORS: Record<Author, Words> = {
  user: { en: 'you', zh: '你' },
  'other-session': { en: 'another session', zh: '另一个会话' },
  unknown: { en: 'author unknown', zh: '作者不明' },
}

export const OMISSIONS: Record<Omission, Words> = {
  secret: { en: 'it may hold secrets, so it is never read', zh: '可能含有机密，不会读取' },
  'only-secrets': { en: 'only redacted values changed', zh: '只有已隐去的机密值发生了变化' },
  passwords: { en: 'it is a table with a password column', zh: '是含有密码列的表格' },
  misnamed: {
    en: 'its name is not UTF-8, so it is not followed until it is renamed',
    zh: '名称不是 UTF-8 编码，重命名之前无法跟踪',
  },
  binary: { en: 'it is not text or a known kind of document', zh: '不是文本或已知类型的文档' },
  'too-large': {
    en: 'it is too large (over 2 MB of text, or a document over 30 MB)',
    zh: '文件过大（文本超过 2 MB，或文档超过 30 MB）',
  },
  'unpacks-too-large': { en: 'it is too large when unpacked (over 50 MB)', zh: '解压后过大（超过 50 MB）' },
  'too-complex': {
    en: 'reading it takes over 20 seconds or 1 GB of memory',
    zh: '读取耗时超过 20 秒或内存超过 1 GB',
  },
  'no-reader': { en: "Tandem's document reader cannot run", zh: 'Tandem 的文档读取程序无法运行' },
  'reader-crashed': { en: "Tandem's document reader crashed on it", zh: 'Tandem 的文档读取程序在读取时崩溃' },
  damaged: { en: 'it is half-written or damaged', zh: '文件尚未写完或已损坏' },
  encrypted: { en: 'it is protected by a password', zh: '文件受密码保护' },
  'no-text': { en: 'it holds no text, as with a scan', zh: '文件中没有文字（例如扫描件）' },
  unreadable: { en: 'it could not be opened', zh: '无法打开' },
  'in-the-cloud': { en: 'it is stored only in the cloud', zh: '文件仅存于云端' },
  'no-earlier-text': { en: 'no earlier text is available', zh: '没有改动前的文本' },
  'no-room': { en: 'the store of baselines is full', zh: '基线存储已满' },
  entangled: {
    en: "the agent's own later change cannot be told apart from it",
    zh: '与智能体随后的改动混在一起，无法区分',
  },
  background: {
    en: 'it changed in the background, while no one was at the computer',
    zh: '是无人操作时在后台发生的改动',
  },
}

/** What else a person is told of a change: why it has no diff or how many files went with it, and what was running. */
export function remarksOn(
  omission: Words | undefined,
  files: number | undefined,
  command: string | undefined,
): Words[] {
  const remarks: Words[] = []
  if (omission) remarks.push({ en: `No diff: ${omission.en}`, zh: `没有差异内容：${omission.zh}` })
  else if (files) remarks.push({ en: `with ${countOf(files, 'file')}`, zh: `含 ${files} 个文件` })
  if (command) remarks.push({ en: `while the agent ran ${command}`, zh: `发生在智能体运行 ${command} 期间` })
  return remarks
}

export const sizeOf = ({ counts }: Pick<Burst, 'counts'>): number =>
  Object.values(counts).reduce((sum, count) => sum + count, 0)

/** "3000 changes at once (2990 created, 10 modified)". */
export function describeBurst(burst: Pick<Burst, 'counts'>): Words {
  const counts = Object.entries(burst.counts) as [ChangeKind, number][]
  return words((language) =>
    language === 'zh'
      ? `一次性 ${sizeOf(burst)} 项改动（${counts.map(([kind, count]) => `${KINDS[kind].zh} ${count}`).join('，')}）`
      : `${countOf(sizeOf(burst), 'change')} at once (${counts.map(([kind, count]) => `${count} ${kind}`).join(', ')})`,
  )
}

/** Relative inside the workspace, where that is what people and the model use, and absolute outside it. */
export function shownPath(workspace: string | undefined, path: string): string {
  if (workspace === undefined || !path.startsWith(workspace)) return path
  const rest = path.slice(workspace.length)
  const separator = workspace.startsWith('/') ? '/' : '\\'
  return rest === '' ? '.' : rest.startsWith(separator) ? rest.slice(1).replaceAll(separator, '/') : path
}

export const FLUSH_RESULTS: Record<FlushResult['result'], Words> = {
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
