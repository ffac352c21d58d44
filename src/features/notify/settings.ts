import * as z from 'zod'
import { refusing, setting } from '../../core/settings/schema.ts'
import type { Localized } from '../../core/text/language.ts'
import { WEBHOOK_KINDS } from '../../services/alerts/contract.ts'
import { faultOf } from '../../services/alerts/push/addresses.ts'
import { minutesIn, spanOf } from '../../services/alerts/quiet-hours.ts'

const kind = (label: Localized, hint: Localized) => setting(z.boolean().default(true), { label, hint })

const LONG_QUIET_HOURS = 16

/** "10-8" is more often meant as a night than as 22 hours. */
function doubtOfQuietHours(typed: string): Localized | undefined {
  const span = spanOf(typed)
  const hours = span ? Math.round(minutesIn(span) / 60) : 0
  if (hours <= LONG_QUIET_HOURS) return undefined
  return {
    en: `That is ${hours} hours a day without alerts. For a night, write 22:00-08:00 or 10pm-8am.`,
    zh: `这样每天会有 ${hours} 小时没有提醒。如果指的是夜间，请写成 22:00-08:00。`,
  }
}

export const notifySettings = z.object({
  enabled: z.boolean().default(true),
  onDone: kind({ en: 'Done', zh: '完成时' }, { en: 'A task has finished.', zh: '任务已完成。' }),
  onFailed: kind(
    { en: 'Failed', zh: '出错时' },
    { en: 'A turn has ended in an error.', zh: '本轮运行因错误而结束。' },
  ),
  onCutShort: kind(
    { en: 'Cut short', zh: '被中断时' },
    { en: 'A turn has hit a limit before its end.', zh: '本轮运行因达到限制而提前结束。' },
  ),
  onNeedsYou: kind(
    { en: 'Needs you', zh: '需要你处理时' },
    { en: 'An approval or a question is waiting.', zh: '有审批或提问在等你。' },
  ),
  onMessage: kind(
    { en: 'Messages from the agent', zh: '智能体主动通知时' },
    { en: 'What it sends with the notify_user tool.', zh: '智能体通过 notify_user 工具发出的通知。' },
  ),
  automations: setting(z.enum(['all', 'problems']).default('all'), {
    label: { en: 'Automation tasks', zh: '自动化任务' },
    hint: {
      en: 'When a task that dsh runs on a schedule alerts you.',
      zh: 'dsh 按计划运行的任务在什么时候提醒你。',
    },
    options: {
      all: { en: 'Like any task', zh: '和普通任务一样' },
      problems: { en: 'Only if it fails or needs me', zh: '仅在失败或需要我时' },
    },
  }),
  showCommands: setting(z.boolean().default(true), {
    label: { en: 'Say what an approval would run', zh: '在审批提醒中显示命令' },
    hint: {
      en: 'Secrets are masked, but an alert can be read on a locked screen.',
      zh: '密钥会被遮盖，但锁屏时也可能看到提醒内容。',
    },
  }),
  minDurationSec: setting(z.int().min(0).max(86_400).default(0), {
    label: { en: 'Minimum duration', zh: '最短用时' },
    unit: 'second',
    hint: { en: 'A task that is done sooner gives no alert.', zh: '在这段时间内完成的任务不提醒。' },
  }),
  quietHours: setting(
    z
      .string()
      .max(40)
      .refine((typed) => typed.trim() === '' || spanOf(typed) !== undefined)
      .default(''),
    {
      label: { en: 'Quiet hours', zh: '免打扰时段' },
      doubt: doubtOfQuietHours,
      isCommon: true,
      hint: {
        en: 'Such as 22:00-08:00 or 10pm-8am, by the clock of the computer that runs dsh. Nothing is shown or sent then.',
        zh: '例如 22:00-08:00，按运行 dsh 的电脑的时间计算。期间不显示也不推送任何提醒。',
      },
      allowed: {
        en: 'empty for none, or two different times, such as 22:00-08:00 or 10pm-8am',
        zh: '留空表示不启用；或两个不同的时间，例如 22:00-08:00 或“晚上10点到早上8点”',
      },
    },
  ),
  sound: setting(z.boolean().default(true), {
    label: { en: 'Sound', zh: '提示音' },
    isCommon: true,
    hint: {
      en: 'One sound for an alert, however many tabs are open.',
      zh: '无论打开多少个标签页，每次提醒只响一声。',
    },
  }),
  awayAfterMin: setting(z.int().min(0).max(1440).default(3), {
    label: { en: 'Away after', zh: '多久无操作视为离开' },
    unit: 'minute',
    hint: {
      en: 'After this long without a key or the mouse, even a focused tab alerts you. 0 waits for a locked screen.',
      zh: '这么久没有键鼠操作后，即使标签页在前台也会提醒。0 表示只在锁屏时才算离开。',
    },
  }),
  remindAfterMin: setting(z.number().min(0).max(1440).default(10), {
    label: { en: 'Remind after', zh: '多久后再次提醒' },
    unit: 'minute',
    hint: {
      en: 'One reminder, if an approval or a question still waits. 0 is never.',
      zh: '审批或提问仍在等待时再提醒一次。0 表示不再提醒。',
    },
  }),
  publicUrl: setting(
    z
      .string()
      .trim()
      .max(300)
      .refine((url) => url === '' || (/^https?:\/\//i.test(url) && URL.canParse(url)))
      .default(''),
    {
      label: { en: "dsh's address on your phone", zh: '手机访问 dsh 的地址' },
      doubt: (url) =>
        /^(?:localhost|127\.|\[::1\])/.test(new URL(url).hostname)
          ? {
              en: 'On a phone, this address means the phone itself.',
              zh: '在手机上，这个地址指的是手机自己。',
            }
          : undefined,
      hint: {
        en: 'If your phone can reach dsh, a push then links to its session.',
        zh: '如果手机能访问 dsh，推送会带上对应会话的链接。',
      },
      allowed: {
        en: 'empty, or an address that starts with https:// or http://',
        zh: '留空，或以 https:// 或 http:// 开头的地址',
      },
    },
  ),
  webhooks: setting(
    z
      .array(
        z
          .strictObject({
            kind: z.enum(WEBHOOK_KINDS),
            url: z.string().trim().max(2000),
            secret: z.string().trim().max(200).optional(),
          })
          .superRefine(refusing(faultOf)),
      )
      .max(10)
      .default([]),
    {
      label: { en: 'Phone push', zh: '手机推送' },
      isCommon: true,
      hint: {
        en: "Each alert also goes to these addresses, with the session's title and a short summary.",
        zh: '每次提醒也会发往这些地址，内容包括会话标题和简短摘要。',
      },
      isSecret: true,
      allowed: {
        en: `a list of at most 10 {kind, url, secret?}, where kind is one of ${WEBHOOK_KINDS.join(', ')}`,
        zh: `最多 10 项 {kind, url, secret?} 的列表，kind 为 ${WEBHOOK_KINDS.join('、')} 之一`,
      },
    },
  ),
})

export type NotifySettings = z.output<typeof notifySettings>
