import * as z from 'zod'
import { refusing, setting } from '../../core/settings/schema.ts'
import { faultOfTopic } from './phone/topic.ts'

export const inboxSettings = z.object({
  enabled: z.boolean().default(true),
  phoneQuestions: setting(z.boolean().default(false), {
    label: { en: 'Answer questions from my phone', zh: '在手机上回答提问' },
    isCommon: true,
    hint: {
      en: "The agent's questions go to the ntfy app, with buttons.",
      zh: '智能体的提问会发到 ntfy 应用，并带有按钮。',
    },
  }),
  phoneApprovals: setting(z.boolean().default(false), {
    label: { en: 'Approve from my phone', zh: '在手机上审批' },
    isCommon: true,
    hint: {
      en: 'Commands and plans that wait for you go there too, with Allow once and Deny.',
      zh: '等待审批的命令和计划也会发过去，可以允许一次或拒绝。',
    },
  }),
  phoneUrl: setting(z.string().trim().max(500).superRefine(refusing(faultOfTopic)).default(''), {
    label: { en: 'ntfy topic', zh: 'ntfy 主题' },
    isCommon: true,
    hint: {
      en: 'Subscribe to it in the ntfy app. Whoever can read it can answer.',
      zh: '在 ntfy 应用里订阅它。任何能读到它的人都能回答。',
    },
    isSecret: true,
    allowed: {
      en: "empty, or a topic's address, such as https://ntfy.sh/TOPIC",
      zh: '留空，或主题地址，例如 https://ntfy.sh/TOPIC',
    },
  }),
})

export type InboxSettings = z.output<typeof inboxSettings>
