import type { TaskKind } from './contract.ts'

/** A pasted log or file follows the request, and says little about it. */
const READ_CHARS = 600

type Cues = readonly [decisive: RegExp, suggestive: RegExp]

/** An earlier kind wins a tie. */
const CUES: Record<Exclude<TaskKind, 'general'>, Cues> = {
  coding: [
    /\b(?:fix|debug|refactor|implement|bugs?|crash(?:es)?|unit tests?|stack trace|pull request)\b|修复|调试|重构|实现|报错|单元测试|写代码|编程/g,
    /\b(?:code|function|class|method|api|endpoint|component|script|tests?|feature|app|website|page|button|form|login|toggle|game|front[- ]?end|back[- ]?end|compile|lint|typescript|javascript|python|rust|java|react|vue|css|html)\b|\.(?:[cm]?[jt]sx?|py|go|rs|java|vue|cpp|cs|php|rb)\b|代码|函数|接口|组件|脚本|测试|功能|页面|网页|网站|按钮|登录|前端|后端|程序|编译|开发|游戏/g,
  ],
  data: [
    /\b(?:csv|xlsx|excel|spreadsheet|dataset|pivot|statistics|(?:bar|line|pie) (?:chart|graph)|histogram)\b|数据分析|数据集|统计|清洗|透视|(?:柱状|折线|饼状?|散点|直方)图/g,
    /\b(?:data|analy[sz]e|analysis|charts?|plot|sql|rows|columns|average|trends?|sales|revenue)\b|数据|表格|图表|分析|汇总|平均|趋势|销售|销量/g,
  ],
  drawing: [
    /\b(?:draw|paint|sketch|illustrat\w+|pixel art)\b|(?<![动漫计])画(?![面布像])|绘制|绘图|插图|素描/g,
    /\b(?:svg|logo|icon|poster|picture|image|wallpaper|avatar|diagram|drawing)\b|图标|海报|图片|壁纸|头像|流程图/g,
  ],
  setup: [
    /\b(?:install|uninstall|deploy|set up|setup|configure|provision)\b|安装|卸载|部署|搭建|配置/g,
    /\b(?:environment|docker|nginx|dependencies|upgrade|toolchain|ci|proxy)\b|环境|依赖|升级|代理/g,
  ],
  research: [
    /\b(?:research|look up|find out|search (?:the web|online|for)|pros and cons|survey)\b|调研|研究|查一?下|查查|搜一?下|优缺点/g,
    /\b(?:compare|comparison|versus|vs|latest|news|alternatives|sources|papers|investigate|recommend)\b|对比|比较|最新|新闻|资料|搜索|文献|推荐/g,
  ],
  document: [
    /\b(?:draft|proofread|translate|essay|readme|docx|pptx?|slides|cover letter|blog post|write (?:\w+ ){1,3}(?:report|article|letter|email|proposal|story|poem))\b|写一?[份篇封首]|撰写|起草|润色|校对|翻译|周报|日报|幻灯片|文案/g,
    /\b(?:document|documentation|docs|report|article|letter|email|proposal|summari[sz]e|summary|resume|story|poem|manual|minutes|presentation)\b|\.md\b|文档|报告|文章|邮件|方案|总结|简历|论文|纪要|说明书|故事/g,
  ],
}

/** A message made of these words alone names no new work. */
const CARRY_ON_WORDS = [
  /please|ok(?:ay)?|yes|yep|sure|thanks|continue|go on|go ahead|keep going|carry on|proceed|resume|try again|retry/,
  /finish|do|it|up|and|with|the|next|rest|remaining|(?:item|step|task|one)s?|to ?dos|where you left off|still (?:fail(?:s|ing)|broken|red)/,
  /好的?|行|嗯|可以|请|你(?!好)|继续|接着|往下|重试|再试|一[下次]|[做干来写修改弄]|执行|完成?|[吧啊呀了]/,
  /把|都|(?:剩下|剩余|其余)的?|任务|待办|下一[步个项条]|还是(?:不行|失败|报错|没过)/,
]
const CARRY_ON = new RegExp(`^(?:${CARRY_ON_WORDS.map(({ source }) => source).join('|')}| )+$`)

/** "Continue" and the like are no request of their own. */
export const carriesOn = (text: string): boolean =>
  text.length < 50 && CARRY_ON.test(text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ' '))

export function kindOf(request: string): TaskKind {
  const text = request.slice(0, READ_CHARS).toLowerCase()
  const distinct = (cue: RegExp): number => new Set(text.match(cue)).size
  const scores = Object.entries(CUES).map(([kind, [decisive, suggestive]]) => ({
    kind: kind as TaskKind,
    score: 3 * distinct(decisive) + distinct(suggestive),
  }))
  return scores.reduce((best, each) => (each.score > best.score ? each : best), { kind: 'general', score: 0 })
    .kind
}
