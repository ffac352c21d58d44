import type { Localized } from '../../core/text/language.ts'
import type { Work } from './verbs.ts'

/** What a model is about to do is said last. */
export const TAIL_CHARS = 400

export interface Intent {
  cue: RegExp
  /** The work that it leads to. */
  work: Work
  /** Our own words. The model's are never shown. */
  line: Localized
}

const intent = (work: Work, cue: RegExp, en: string, zh: string): Intent => ({ work, cue, line: { en, zh } })

/** The first that fits a sentence counts. */
const INTENTS = [
  intent(
    'write-test',
    /\b(?:write|add|create)\b.{0,30}\b(?:tests?|reproduce)\b|(?:写|补|添加|新增).{0,10}(?:测试|用例)/i,
    'Deciding what the tests should cover',
    '考虑测试要覆盖哪些情况',
  ),
  intent(
    'test',
    /\b(?:run|rerun)\b.{0,30}\btests?\b|\b(?:verify|test (?:it|this|the|that))\b|(?:运行|跑|执行).{0,8}测试|验证|测试一下/i,
    'Working out how to check the result',
    '考虑如何验证结果',
  ),
  intent(
    'build',
    /\b(?:run|check)\b.{0,20}\b(?:build|lint\w*|types?)\b|\b(?:compiles?|type-?check)\b|(?:运行|检查).{0,6}构建|编译/i,
    'Making sure that it builds',
    '确认能否顺利构建',
  ),
  intent(
    'install',
    /\b(?:install|dependenc(?:y|ies))\b|安装|依赖/i,
    'Working out what has to be installed',
    '确认需要安装什么',
  ),
  intent(
    'ship',
    /\b(?:commit|push)\b|提交代码|推送/i,
    'Getting the changes ready to hand in',
    '准备提交改动',
  ),
  intent(
    'change',
    /\b(?:fix|edit|modify|change|update|implement|add|write|create|replace|rename|remove)\b|修改|修复|实现|添加|编写|创建|替换|改成|写入/i,
    'Deciding what to change',
    '斟酌该怎么改',
  ),
  intent(
    'aside',
    /\b(?:errors?|fail(?:s|ed|ing|ure)?|exception|wrong|why|cause)\b|报错|错误|失败|原因|为什么/i,
    'Working out what went wrong',
    '分析问题出在哪里',
  ),
  intent(
    'research',
    /\b(?:search the web|look up|online|documentation)\b|联网|查资料|官方文档/i,
    'Deciding what to look up',
    '考虑要查哪些资料',
  ),
  intent(
    'locate',
    /\b(?:find|search|locate|explore|where)\b|查找|搜索|定位|找到|在哪/i,
    'Working out where to look',
    '判断该从哪里找起',
  ),
  intent(
    'read',
    /\b(?:read|look at|examine|inspect|understand|review|check)\b|阅读|读取|查看|看看|看一下|了解|检查/i,
    'Understanding what is there',
    '理解现有内容',
  ),
  intent(
    'aside',
    /\b(?:options?|alternatives?|trade-?offs?|instead|either)\b|权衡|或者|两种/i,
    'Weighing the options',
    '权衡几种做法',
  ),
  intent(
    'aside',
    /\b(?:plan|steps|approach)\b|计划|步骤|思路/i,
    'Planning the next steps',
    '规划接下来的步骤',
  ),
  intent(
    'aside',
    /\b(?:summar(?:y|i[sz]e)|wrap up|tell the user)\b|总结|告诉用户/i,
    'Putting the answer together',
    '整理最终答复',
  ),
]

export const SENTENCE_END = /[.!?:](?=\s|$)|[。！？：\n]/

/** The sentences at the end of a text, the last one first. */
export const closingSentences = (text: string): string[] =>
  text
    .slice(-TAIL_CHARS)
    .split(SENTENCE_END)
    .filter((sentence) => sentence.trim())
    .reverse()

export function intentOf(text: string): Intent | undefined {
  return closingSentences(text)
    .map((sentence) => INTENTS.find(({ cue }) => cue.test(sentence)))
    .find(Boolean)
}
