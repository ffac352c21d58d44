// Shared with the browser: no Node imports.

import type { Localized } from '../../core/text/language.ts'
import type { Omission, UnseenChange } from './contract.ts'

export const OMISSIONS: Record<Omission, Localized> = {
  pictures: { en: 'a picture changed', zh: '有图片发生了变化' },
  outputs: { en: 'only the outputs changed', zh: '只有输出发生了变化' },
  embedded: { en: 'a macro or an embedded file changed', zh: '宏或嵌入的文件发生了变化' },
  formatting: { en: 'formatting only', zh: '只有格式变化' },
  layout: {
    en: 'the text is the same; formatting, layout or a setting changed',
    zh: '文字未变，格式、版式或设置有变化',
  },
  'other-program': {
    en: 'another program saved it; the text is the same, and its layout cannot be compared',
    zh: '由另一个程序保存，文字未变，版式无法比较',
  },
  'same-content': { en: 'its content is the same', zh: '内容没有变化' },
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
    en: 'it is too complex to read (over about a million cells, 20 seconds or 450 MB of memory)',
    zh: '过于复杂，无法读取（超过约一百万个单元格、20 秒或 450 MB 内存）',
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
  dropped: { en: 'only text that the user withheld changed', zh: '只有你选择不发送的内容发生了变化' },
  background: {
    en: 'it changed in the background, while no one was at the computer',
    zh: '是无人操作时在后台发生的改动',
  },
}

/** The line that heads the diff of a document in which this has changed as well. */
export const ALSO_CHANGED: Partial<Record<UnseenChange, Localized>> = {
  pictures: { en: '[a picture changed too]', zh: '[图片也有变化]' },
  outputs: { en: '[the outputs changed too]', zh: '[输出也有变化]' },
  embedded: { en: '[a macro or an embedded file changed too]', zh: '[宏或嵌入的文件也有变化]' },
}

/** It heads the diff against a text that was stored in format 1. */
export const READ_BY_OLDER_VERSION: Localized = {
  en: '[an older Tandem read the earlier text, without list numbers, marks and authors: these may not be new]',
  zh: '[改动前的文本由旧版 Tandem 读取，不含编号、标记和作者，这些内容未必是新增的]',
}

/** Relative inside the workspace, where that is what people and the model use, and absolute outside it. */
export function shownPath(workspace: string | undefined, path: string): string {
  if (workspace === undefined || !path.startsWith(workspace)) return path
  const rest = path.slice(workspace.length)
  const separator = workspace.startsWith('/') ? '/' : '\\'
  return rest === '' ? '.' : rest.startsWith(separator) ? rest.slice(1).replaceAll(separator, '/') : path
}
