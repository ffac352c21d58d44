// The steps of the tasks that are not reconstructed from calls.

import type { TaskKind } from './contract.ts'
import type { PlannedStep } from './planned-steps.ts'
import { LOOKING, type Work } from './verbs.ts'

const step = (en: string, zh: string, works: Work[], cue?: RegExp): PlannedStep => ({
  title: { en, zh },
  works,
  cue,
})

/** A step that the kind of a call alone does not show. */
const named = (...parts: Parameters<typeof step>): PlannedStep => ({ ...step(...parts), needsCue: true })

const MAKING: Work[] = ['change', 'run']

export const OUTLINES: Partial<Record<TaskKind, PlannedStep[]>> = {
  drawing: [
    named('Plan composition and palette', '构思构图与配色', [...LOOKING, 'research']),
    step('Draw the frame and outline', '勾勒框架与轮廓', ['change'], /outline|frame|sketch|轮廓|框架|线稿/i),
    named('Lay down base colours', '铺设底色', ['change'], /base colou?r|background|底色|背景/i),
    named('Paint the subject', '绘制主体', MAKING, /\b(?:paint|colou?r in|fill)|上色|填充|主体/i),
    named(
      'Adjust light and detail',
      '调整光影与细节',
      [...MAKING, 'read'],
      /shad(?:ow|ing)|highlight|detail|refine|光影|阴影|高光|细节/i,
    ),
    named('Export the picture', '导出图片', ['run', 'build'], /export|render|convert|导出|渲染|转换/i),
  ],
  document: [
    step('Understand the brief', '明确写作要求', []),
    step('Gather the material', '收集素材', [...LOOKING, 'research'], /material|gather|素材|收集/i),
    step('Outline the structure', '拟定提纲', [], /outline|structure|提纲|大纲|结构/i),
    step('Write the draft', '撰写正文', MAKING, /draft|正文|初稿/i),
    named('Revise and polish', '修改润色', [...MAKING, 'read'], /revis|polish|proofread|润色|校对/i),
    named('Format and deliver', '排版并交付', ['run', 'build'], /export|convert|formatting|排版|导出/i),
  ],
  data: [
    step('Understand the question', '明确分析目标', []),
    step('Inspect the data', '查看数据', LOOKING, /columns|inspect|字段|表头/i),
    named('Clean the data', '清洗数据', MAKING, /clean|missing values|duplicates|清洗|缺失值|去重/i),
    named('Calculate', '计算分析', MAKING, /calculat|comput|aggregat|group by|计算|统计|汇总/i),
    named('Make charts and tables', '生成图表', MAKING, /chart|plot|visuali|图表|可视化|画图/i),
    named('Check the figures', '核对结果', ['test', 'read'], /verify|double-check|核对|验证/i),
    step('Report the findings', '给出结论', [], /findings|conclu|结论/i),
  ],
  research: [
    step('Frame the question', '明确调研问题', []),
    step('Search for sources', '检索资料', ['research', 'locate', 'delegate'], /search|检索|搜索/i),
    step('Read the sources', '阅读资料', ['research', 'read'], /\bread|阅读|细读/i),
    named(
      'Compare and cross-check',
      '对比核实',
      ['research', 'run'],
      /compare|cross-check|verify|对比|核实/i,
    ),
    step('Draw conclusions', '归纳结论', [], /conclu|结论|归纳/i),
    step('Write it up', '整理成文', ['change'], /write (?:it )?up|report|summar|成文|报告|总结/i),
  ],
}
