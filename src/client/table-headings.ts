// The headings of a table's diff, which are written for the model, as said to the person.

import type { Localized } from '../core/text/language.ts'

const VERBS: Record<string, string> = {
  inserted: '插入',
  added: '新增',
  deleted: '删除',
  cleared: '清空',
  removed: '删除',
  marked: '标记',
}
/** A sheet's name, and the person's own words. */
const THEIRS = /"(?:[^"\\]|\\.)*"|^[^:"]*(?=: |![A-Z]+\d)/g
const STAND_IN = '\uE000'

const PHRASES: [RegExp, (...groups: string[]) => string][] = [
  [/sheet (added|removed), with (\d+) rows?/, (verb, count) => `${VERBS[verb]}工作表，共 ${count} 行`],
  [/sheet renamed from /, () => '工作表已重命名，原名 '],
  [/sheet moved to place (\d+)/, (place) => `工作表移到第 ${place} 位`],
  [/sheet (hidden|shown)/, (state) => (state === 'hidden' ? '工作表已隐藏' : '工作表已取消隐藏')],
  [/text boxes, charts and controls/, () => '文本框、图表和控件'],
  [/(\d+) rows? reordered/, (count) => `${count} 行的顺序改变`],
  [/, values unchanged/, () => '，数值未变'],
  [
    /; sorted by (.*), (a|de)scending/,
    (column, way) => `；按 ${column} ${way === 'a' ? '升序' : '降序'}排列`,
  ],
  [
    /(\d+) (empty |)rows? (\w+)/,
    (count, empty, verb) => `${VERBS[verb]} ${count} ${empty ? '个空行' : '行'}`,
  ],
  [
    /(empty |)(column .*) (inserted|added|deleted|cleared)/,
    (empty, column, verb) => `${VERBS[verb]}${empty && '空的'} ${column}`,
  ],
  [/(\d+) cells? changed in (.*)/, (count, column) => `${column} 有 ${count} 个单元格改变`],
  [/ renumbered/, () => ' 已重新编号'],
  [/ moved to /, () => ' 移到 '],
  [/, formula replaced by a value/, () => '，公式被数值替换'],
  [/, (column|row) /g, (axis) => (axis === 'row' ? '，行 ' : '，列 ')],
  [/column ([A-Z]+)/g, (name) => `${name} 列`],
  [/rows? ([\d-]+)/g, (numbers) => `第 ${numbers} 行`],
]

export function localizedHeading(heading: string): Localized {
  const theirs: string[] = []
  const ours = heading.replace(THEIRS, (text) => (theirs.push(text), STAND_IN))
  const zh = PHRASES.reduce(
    (text, [pattern, say]) => text.replace(pattern, (_match, ...groups: string[]) => say(...groups)),
    ours,
  )
  return { en: heading, zh: zh.replaceAll(STAND_IN, () => theirs.shift() ?? '') }
}
