// Models slip into describing a screen however they are asked. What is left of a remark after that is taken out may be nothing.

import { clip, oneLine } from '../../core/text/format.ts'

const SENTENCES_MAX = 3
const REMARK_MAX_CHARS = 240

const PICTURE = '(?:the|this|your) (?:screen(?:shot)?|image|picture|display)'
const PICTURE_ZH = '(?:这[张个]|你的|当前)?(?:屏幕|画面|截图|图片|图)'
const opener = (...forms: string[]): RegExp => new RegExp(`^(?:${forms.join('|')})`, 'i')

/** What is left after one of these is still a sentence. */
const REPORT_OPENER = opener(
  `(?:in|on|from|based on|looking at|judging (?:by|from)|according to) ${PICTURE}(?:, |(?= i | there | you)) ?(?:(?:i (?:can )?see|there (?:is|are)) )?`,
  `${PICTURE} (?:shows|displays|contains|depicts) (?:that |(?=(?:an?|the|you|your) ))`,
  'i can see that ',
  `(?:从|根据|在|看了?一?眼)?${PICTURE_ZH}[上中里]?(?:来看|看|可以看到|显示)?[，,：:]`,
  `在?${PICTURE_ZH}[上中里]?(?:可以看到|显示)(?=你)`,
  '可以看到[，,]',
)

/** These are reports through and through. */
const REPORT = opener(
  'the (?:user|person) ',
  'this (?:is|appears to be) an? (?:\\w+ )?(?:screenshot|image|picture)',
  '(?:该|这位)?用户(?:正?在|打开|似乎|可能)',
  '这是一[张幅].{0,12}(?:截图|图片|画面)',
  `${PICTURE_ZH}(?:[上中里]|中央)?(?:显示|展示|是)`,
)

/** The words of someone listing what is where. Two of them can be ordinary talk, if it has some feeling. */
const DRY =
  /\b(?:screenshot|windows?|(?:left|right)(?:-hand)? side|on the (?:left|right)|at the (?:top|bottom)|(?:side|tool|task|menu|progress|scroll|status|title) ?bar|interface|panels?|icons?|buttons?|displayed|visible|comments? section)\b|截图|窗口|[左右]侧|[左右][上下]角|[顶底]部|界面|进度条|评论区|弹幕|(?:任务|菜单|工具|侧边|状态)栏|图标|按钮|显示/gi
/** The operating system is not a thing on the screen. */
const SYSTEM_NAME = /\bWindows\b(?! are )/g
const FEELING = /[!?！？～]|[啊呀啦吧呢哦嘛]。?$|哈哈|笑死/

const SILENCE =
  /^(?:silen(?:ce|t)|staying silent|none|n a|no (?:comment|remark)|nothing(?: (?:new|worth saying|to (?:say|add)))?|(?:保持)?(?:沉默|安静)|[无没]|没有?什么[可好要想]说的)?$/i

const INTERJECTIONS = {
  en: ['Oh, ', 'Hey, ', 'Huh, ', 'Ooh, ', 'Hmm, ', 'Ah, '],
  zh: ['咦，', '诶，', '哦，', '嘿，', '嗯，', '瞄了一眼，'],
}
const INTERJECTION =
  /^(?:(?:o+h+|hey|huh|hm+|a+h+|wow|whoa)[,!…] ?|(?:[咦诶欸哦嘿嗯哇哟哎][呀哟]?|瞄了一眼)[，,！!～…]+)/i

const sentences = new Intl.Segmenter('en', { granularity: 'sentence' })
const interjectionOf = (remark: string): string =>
  INTERJECTION.exec(remark)?.[0].replace(/\P{L}/gu, '').toLowerCase() ?? ''
const gistOf = (remark: string): string =>
  remark
    .replace(INTERJECTION, '')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase()

/** `recent` is what was said last, oldest first. An empty result is silence. */
export function humanRemark(raw: string, recent: string[], random = Math.random): string {
  const text = oneLine(raw).replace(/^["“「](.*)["”」]$/, '$1')
  if (SILENCE.test(text.replace(/[^\p{L}\p{N}]+/gu, ' ').trim())) return ''
  const all = [...sentences.segment(text)].map(({ segment }) => segment)
  const kept = all
    .map((sentence) => ({
      sentence: sentence.replace(REPORT_OPENER, ''),
      isReport: REPORT_OPENER.test(sentence),
    }))
    .filter(
      ({ sentence, isReport }) =>
        !REPORT.test(sentence) &&
        (sentence.replace(SYSTEM_NAME, '').match(DRY)?.length ?? 0) + Number(isReport) <
          (FEELING.test(sentence.trim()) ? 3 : 2),
    )
    .slice(0, SENTENCES_MAX)
  const remark = clip(
    kept
      .map(({ sentence }) => sentence)
      .join('')
      .trim(),
    REMARK_MAX_CHARS,
  )
  if (!gistOf(remark) || recent.some((earlier) => gistOf(earlier) === gistOf(remark))) return ''

  const used = recent.slice(-3).map(interjectionOf)
  const isWorn = interjectionOf(remark) !== '' && used.includes(interjectionOf(remark))
  if (!isWorn && !kept[0]?.isReport) return remark
  const fresh = INTERJECTIONS[/\p{Script=Han}/u.test(remark) ? 'zh' : 'en'].filter(
    (each) => !used.includes(interjectionOf(each)),
  )
  return fresh[Math.floor(random() * fresh.length)] + remark.replace(INTERJECTION, '')
}
