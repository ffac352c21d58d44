import * as z from 'zod'
import { setting } from '../../core/settings/schema.ts'

export const bridgeSettings = z.object({
  enabled: z.boolean().default(false),
  session: setting(z.string().trim().max(200).default(''), {
    label: { en: 'Connected session', zh: '连接的会话' },
    isCommon: true,
    hint: {
      en: 'What you say to the pet goes to this session, which has its tools and spends its tokens.',
      zh: '你对桌宠说的话会发给这个会话，使用它的工具，也消耗它的 token。',
    },
    allowed: { en: "a session's id, or empty for none", zh: '会话的 ID；留空表示不连接' },
  }),
  waitSec: setting(z.int().min(1).max(3600).default(90), {
    label: { en: 'Wait for a busy session', zh: '会话忙碌时等待' },
    unit: 'second',
    hint: { en: 'After that, your message is withdrawn.', zh: '超过这个时间，消息会被撤回。' },
  }),
  keepOnScreen: setting(z.enum(['unset', 'on', 'off']).default('unset'), {
    label: { en: 'Keep the pet on screen', zh: '桌宠不移出屏幕' },
    hint: {
      en: "Once you set this, Tandem writes it to dsh-pet's settings. It needs dsh-pet 0.3.8.",
      zh: '设置后，Tandem 会把它写入 dsh-pet 的配置。需要 dsh-pet 0.3.8。',
    },
    options: {
      unset: { en: 'Leave it alone', zh: '不干预' },
      on: { en: 'Yes', zh: '是' },
      off: { en: 'No', zh: '否' },
    },
  }),
})

export type BridgeSettings = z.output<typeof bridgeSettings>
