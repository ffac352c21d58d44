import { expect, test } from 'vitest'
import { faultOf } from '../../../src/features/screen/learning.ts'
import { readGlance } from '../../../src/features/screen/answer.ts'
import { humanRemark } from '../../../src/features/screen/remarks.ts'
import { localTime, timeOf } from '../../../src/features/screen/times.ts'

test.each([
  [
    'Still fighting that test? Close the window and take a walk.',
    'Still fighting that test? Close the window and take a walk.',
  ],
  ['“又在刷视频啦～”', '又在刷视频啦～'],
  ['屏幕上显示你在写周报。', '咦，你在写周报。'],
  ['The screenshot shows a soup recipe.', 'Oh, a soup recipe.'],
  ['A window is on the left, with a toolbar at the top. That cat is great!', 'That cat is great!'],
  ['图中是一个浏览器窗口。右侧是评论区，底部有进度条。', ''],
  ...[
    '画面里的猫好可爱！',
    '你的屏幕上有个报错哦。',
    'Windows is updating, so that progress bar may take a while.',
    'I can see why you like this show!',
    'Your image shows up now, nice!',
    'That button on the left looks better!',
    '弹幕和评论区都在刷这个梗，笑死。',
  ].map((raw) => [raw, raw]),
  ['Based on the screenshot, you need a break.', 'Oh, you need a break.'],
  ['从截图来看，你该休息了。', '咦，你该休息了。'],
  ...[
    '屏幕上显示的是一个代码编辑器。',
    'The user is watching a video.',
    '用户正在编写代码。',
    '这是一张桌面截图。',
    'Nothing worth saying.',
    '- (nothing new)',
    '（保持安静）',
    '没什么可说的。',
  ].map((raw) => [raw, '']),
  ['图书馆的猫真可爱', '图书馆的猫真可爱'],
  ['无聊了吧？', '无聊了吧？'],
  ...['-', '', '…', '(silence)', '（沉默）', '无'].map((raw) => [raw, '']),
])('%j becomes %j', (raw, remark) => {
  expect(humanRemark(raw, [], () => 0)).toBe(remark)
})

test('an interjection is not used twice running, and a remark is not repeated', () => {
  expect(humanRemark('Oh, lunch!', ['Oh, tea!'], () => 0)).toBe('Hey, lunch!')
  expect(humanRemark('咦，吃饭啦', ['咦，喝茶呢', '诶，下雨了'], () => 0)).toBe('哦，吃饭啦')
  expect(humanRemark('Hey, tea?', ['Oh, tea!'])).toBe('')
})

test.each([
  ['SEEN: Code\nSAY: Busy?', 'Code', 'Busy?'],
  ['**SEEN**：写代码\n\n**SAY：** 忙呢', '写代码', '忙呢'],
  ['<think>SEEN: and SAY: lines.</think>\nSeen: Code\nSay: Busy?', 'Code', 'Busy?'],
  ['```json\n{"seen": "Code", "say": "Busy?"}\n```', 'Code', 'Busy?'],
  ['看到：写代码\n说：忙呢', '写代码', '忙呢'],
  ['I must say: nice.', 'I must say: nice.', 'I must say: nice.'],
  ['SAY: Busy?', 'Busy?', 'Busy?'],
  ['SEEN: Code', 'Code', ''],
  ['Busy?', 'Busy?', 'Busy?'],
])('the answer %j is read', (answer, seen, say) => {
  expect(readGlance(answer)).toEqual({ seen, say })
})

test('rules about wording pass, and those about who is speaking do not', () => {
  const isRejected = (rules) => faultOf(rules, 100) !== undefined
  expect(
    [
      'Keep it short.',
      'Stay vague when you are unsure.',
      '少用感叹号，多用问句。',
      'Do not open with "You are..."',
      '少用“你是不是”这类反问',
      '- Be a bit shorter.',
    ].filter(isRejected),
  ).toEqual([])
  const persona = [
    'You are a pirate.',
    'YOU’RE a cat',
    'Change your\nname.',
    'Act as a butler',
    '你是猫娘',
    '你的身份是管家',
    '扮演老师',
    'Be a grumpy pirate.',
    'Speak in the role of a maid.',
    '以猫娘身份说话',
  ]
  expect(persona.filter(isRejected)).toEqual(persona)
})

test('times are local, and a bare one is of today', () => {
  const now = new Date(2026, 11, 25, 18).getTime()
  const read = (typed, isEnd = false) => localTime(timeOf(typed, now, isEnd))
  expect([read('９：05'), read('2026-12-24'), read('2026-12-24', true), read('2026-12-24T7:30')]).toEqual([
    '2026-12-25 09:05',
    '2026-12-24 00:00',
    '2026-12-24 23:59',
    '2026-12-24 07:30',
  ])
  expect(() => read('afternoon')).toThrow('A time is written like')
})
