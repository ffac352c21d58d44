// Shared with the browser: no Node imports.

import { countOf, type Localized } from '../../core/text/language.ts'
import type { Cause } from './contract.ts'
import type { Fix } from './remedies.ts'

export const PROBLEMS: Record<Cause, Localized> = {
  'missing-file': { en: 'Missing file', zh: '文件不存在' },
  'missing-command': { en: 'Command not found', zh: '找不到命令' },
  'missing-script': { en: 'No such script', zh: '没有这个脚本' },
  'missing-dependency': { en: 'Missing dependency', zh: '缺少依赖' },
  'missing-variable': { en: 'Environment variable not set', zh: '缺少环境变量' },
  permission: { en: 'Permission denied', zh: '权限不足' },
  sandbox: { en: 'Blocked by the sandbox', zh: '被沙箱拦截' },
  'port-in-use': { en: 'Port in use', zh: '端口被占用' },
  'disk-full': { en: 'Disk full', zh: '磁盘已满' },
  timeout: { en: 'Timed out', zh: '超时' },
  'rate-limit': { en: 'Rate limit', zh: '被限流' },
  network: { en: 'No connection', zh: '网络不通' },
  'edit-mismatch': { en: 'Edit did not match', zh: '修改内容不匹配' },
  'unread-file': { en: 'File not read first', zh: '修改前未读取文件' },
  'bad-call': { en: 'Invalid arguments', zh: '参数有误' },
  other: { en: 'Failed', zh: '执行失败' },
  rule: { en: 'Your rule', zh: '你的规则' },
}

export const FIXES: Record<Fix['how'], Localized> = {
  instead: { en: 'This worked instead:', zh: '改用这个成功了：' },
  first: { en: 'It worked after:', zh: '先执行这个就成功了：' },
  folder: { en: 'It worked in this folder:', zh: '在这个目录下成功了：' },
  variable: { en: 'It worked with this set in the environment:', zh: '设置这个环境变量后成功了：' },
  longer: { en: 'It worked with a longer timeoutMs:', zh: '加大 timeoutMs 后成功了：' },
  background: { en: 'It was then run as a background job.', zh: '之后改为后台任务运行。' },
  approved: {
    en: 'It worked once the user approved wider sandbox access.',
    zh: '用户批准放宽沙箱限制后成功了。',
  },
  reread: {
    en: 'It worked after reading the file just before the change.',
    zh: '先读取文件再修改就成功了。',
  },
  'exact-text': {
    en: 'It worked with text that the file holds exactly, and only once.',
    zh: '改用文件中完全一致且唯一的文本后成功了。',
  },
  rewrite: { en: 'Writing the whole file worked instead.', zh: '改为整体重写文件后成功了。' },
  arguments: { en: 'These arguments worked:', zh: '改用这些参数成功了：' },
}

export const GUESS: Localized = {
  en: 'This similar call then worked, and may be the fix:',
  zh: '随后这个相近的操作成功了，可能是解决办法：',
}

export const UNFIXED = {
  passing: { en: 'This may have passed since.', zh: '这个问题可能已经消失。' },
  lasting: { en: 'No fix is known.', zh: '还没有已知的解决办法。' },
}

export const portInUse = (port: number): Localized => ({
  en: `Port ${port} in use`,
  zh: `端口 ${port} 被占用`,
})

export const variableNotSet = (name: string): Localized => ({
  en: `Environment variable ${name} not set`,
  zh: `缺少环境变量 ${name}`,
})

/** Begins the line of a rule, which no lesson's line can. */
export const RULE_MARK = '- Rule: '

export function countsOf(rules: number, lessons: number): Localized {
  const parts = [
    ...(rules > 0 ? [{ en: countOf(rules, 'rule'), zh: `${rules} 条规则` }] : []),
    ...(lessons > 0 ? [{ en: countOf(lessons, 'lesson'), zh: `${lessons} 条经验` }] : []),
  ]
  return { en: parts.map(({ en }) => en).join(', '), zh: parts.map(({ zh }) => zh).join('、') }
}
