import * as z from 'zod'
import { setting } from '../../core/settings/schema.ts'

const PASSWORD_MANAGERS = [
  '1Password',
  'Bitwarden',
  'KeePass',
  'LastPass',
  'Dashlane',
  'Enpass',
  'NordPass',
  'Proton Pass',
  'RoboForm',
  'Keeper Password',
  'Keychain Access',
  'Passwords',
  'Password Manager',
  'Seahorse',
  'KWallet',
  '钥匙串',
  '密码',
]
const PRIVATE_BROWSING = ['Private Browsing', 'InPrivate', 'Incognito', 'Tor Browser', '隐私浏览', '无痕']

export const screenSettings = z.object({
  enabled: z.boolean().default(false),
  paused: setting(z.boolean().default(false), {
    label: { en: 'Paused', zh: '暂停' },
    hint: { en: 'Nothing is captured, unless you click "Look now".', zh: '不再截屏，除非你点击“看一眼”。' },
  }),
  mode: setting(z.enum(['glance', 'session']).default('glance'), {
    label: { en: 'How it looks', zh: '看屏方式' },
    doubt: (mode) =>
      mode === 'session'
        ? {
            en: 'In this mode dsh keeps every picture of your screen for good, and Tandem cannot delete them. With a DeepSeek model, dsh may also upload them to that provider for 7 days. Each look also costs the whole conversation.',
            zh: '这种方式下，dsh 会永久保留每一张屏幕截图，Tandem 无法删除。使用 DeepSeek 的模型时，dsh 还可能把截图上传给它并保存 7 天。每次看屏还要消耗整个对话的 token。',
          }
        : undefined,
    isCommon: true,
    hint: {
      en: 'A glance is one small side call. In the session, each look costs the whole context, and dsh keeps every picture for good.',
      zh: '“瞥一眼”只是一次小的旁路调用。“进入会话”每次都要消耗整个上下文，而且 dsh 会永久保留每张截图。',
    },
    options: { glance: { en: 'A glance', zh: '瞥一眼' }, session: { en: 'In the session', zh: '进入会话' } },
  }),
  intervalSec: setting(z.int().min(5).max(86_400).default(60), {
    label: { en: 'Interval', zh: '间隔' },
    isCommon: true,
    unit: 'second',
    hint: { en: 'A screen that has not changed costs nothing.', zh: '屏幕没有变化时不产生费用。' },
  }),
  dailyTokens: setting(z.int().min(0).max(1e9).default(500_000), {
    label: { en: 'Daily budget (tokens)', zh: '每日预算（token）' },
    hint: { en: 'Once it is spent, looks stop until midnight.', zh: '用完后停止看屏，到午夜恢复。' },
  }),
  display: setting(z.string().max(200).default(''), {
    label: { en: 'Display', zh: '显示器' },
    hint: { en: 'If it is unplugged, no other is captured.', zh: '它被拔掉时，不会改截其他显示器。' },
    allowed: {
      en: "a display's id or name, or empty for the primary one",
      zh: '显示器的 id 或名称；留空表示主显示器',
    },
  }),
  exclude: setting(
    z
      .array(z.string().trim().min(1).max(200))
      .max(200)
      .default([...PASSWORD_MANAGERS, ...PRIVATE_BROWSING]),
    {
      label: { en: 'Windows to black out', zh: '要涂黑的窗口' },
      hint: {
        en: "One a line: any part of an app's name or a window's title. Private windows of Chrome, Brave and Safari, and any on macOS, cannot be told by their title; add the browser's name to hide all of its windows.",
        zh: '每行一个：应用名称或窗口标题的任意一部分。Chrome、Brave、Safari 以及 macOS 上的无痕窗口无法从标题识别；加入浏览器名称可涂黑它的全部窗口。',
      },
    },
  ),
  awayAfterMin: setting(z.number().min(0.05).max(1440).default(5), {
    label: { en: 'Away after', zh: '多久算离开' },
    unit: 'minute',
    hint: {
      en: 'Without a key or the pointer for this long, nothing is captured.',
      zh: '这么久没有键盘或鼠标操作，就不再截屏。',
    },
  }),
  maxSide: setting(z.int().min(320).max(2000).default(1280), {
    label: { en: 'Picture size (px)', zh: '截图最长边（像素）' },
    hint: { en: 'A larger one shows small text, and costs more.', zh: '越大越能看清小字，费用也越高。' },
  }),
  rules: setting(z.string().max(2000).default(''), {
    label: { en: 'Your rules for remarks', zh: '你的播报要求' },
    hint: { en: 'Such as "Never comment on my music."', zh: '例如“不要评论我听的歌”。' },
    input: 'multiline',
  }),
  archive: setting(z.boolean().default(true), {
    label: { en: 'Keep an archive', zh: '保留视野存档' },
    hint: {
      en: 'Each picture with what was seen. Switching it off keeps what is there until that expires.',
      zh: '保存每张截图和看到的内容。关闭后，已有的记录保留到过期为止。',
    },
  }),
  keepDays: setting(z.int().min(1).max(3650).default(7), {
    label: { en: 'Keep looks', zh: '存档保留时长' },
    unit: 'day',
    hint: { en: 'Then the picture and its text are deleted.', zh: '到期后截图和文字都会删除。' },
  }),
  keepLoose: setting(z.int().min(0).max(2000).default(60), {
    label: { en: 'Keep loose captures', zh: '零散截图保留张数' },
    hint: {
      en: 'Pictures that no model has looked at, as when a call failed.',
      zh: '没有被模型看过的截图，例如调用失败时留下的。',
    },
  }),
  learn: setting(z.boolean().default(false), {
    label: { en: 'Learn from my ratings', zh: '根据我的评价学习' },
    hint: {
      en: 'Adds a button that has the model turn rated remarks into rules for their wording.',
      zh: '开启后可点击按钮，让模型把评价过的播报总结成措辞规则。',
    },
  }),
  learnedMaxChars: setting(z.int().min(0).max(4000).default(1200), {
    label: { en: 'Longest learned rules (characters)', zh: '学到的规则长度上限（字符）' },
    hint: { en: 'Longer ones are rejected whole.', zh: '超过上限的规则整份作废。' },
  }),
})

export type ScreenSettings = z.output<typeof screenSettings>
