import * as z from 'zod'
import { setting } from '../../core/settings/schema.ts'
import type { Localized } from '../../core/text/language.ts'
import { WEBHOOK_KINDS } from '../../services/alerts/contract.ts'
import { spanOf } from '../../services/alerts/quiet-hours.ts'
import { isWebhook } from '../../services/alerts/webhooks.ts'

const kind = (label: Localized, hint: Localized) => setting(z.boolean().default(true), { label, hint })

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
  minDurationSec: setting(z.int().min(0).max(86_400).default(0), {
    label: { en: 'Minimum duration (seconds)', zh: '最短用时（秒）' },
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
      hint: {
        en: 'Such as 22:00-08:00, by the clock of the computer that runs dsh. Nothing is shown or sent then.',
        zh: '例如 22:00-08:00，按运行 dsh 的电脑的时间计算。期间不显示也不推送任何提醒。',
      },
      allowed: {
        en: 'empty for none, or two different times of a 24-hour clock, such as 22:00-08:00',
        zh: '留空表示不启用；或两个不同的 24 小时制时间，例如 22:00-08:00',
      },
    },
  ),
  sound: setting(z.boolean().default(true), {
    label: { en: 'Sound', zh: '提示音' },
    hint: {
      en: 'One sound for an alert, however many tabs are open.',
      zh: '无论打开多少个标签页，每次提醒只响一声。',
    },
  }),
  awayAfterMin: setting(z.int().min(0).max(1440).default(0), {
    label: { en: 'Away after (minutes)', zh: '多久无操作视为离开（分钟）' },
    hint: {
      en: 'After this long without a key or the mouse, even a focused tab alerts you. 0 is never.',
      zh: '这么久没有键鼠操作后，即使标签页在前台也会提醒。0 表示不启用。',
    },
  }),
  webhooks: setting(
    z
      .array(
        z.strictObject({ kind: z.enum(WEBHOOK_KINDS), url: z.string().trim().max(2000) }).refine(isWebhook),
      )
      .max(10)
      .default([]),
    {
      label: { en: 'Phone push', zh: '手机推送' },
      hint: {
        en: "Each alert also goes to these addresses, with the session's title and a short summary.",
        zh: '每次提醒也会发往这些地址，内容包括会话标题和简短摘要。',
      },
      allowed: {
        en: 'a list of at most 10 {kind, url}, where kind is "ntfy", "bark" or "json", and url starts with https:// or http:// and includes the ntfy topic or the Bark key',
        zh: '最多 10 项 {kind, url} 的列表：kind 为 "ntfy"、"bark" 或 "json"，url 以 https:// 或 http:// 开头，并包含 ntfy 主题或 Bark 密钥',
      },
    },
  ),
})

export type NotifySettings = z.output<typeof notifySettings>
