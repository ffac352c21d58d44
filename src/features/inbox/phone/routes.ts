import * as z from 'zod'
import type { ConsentReply } from '../../../core/http/contract.ts'
import { checkedBody, languageFor } from '../../../core/http/request.ts'
import type { Routes } from '../../../core/http/router.ts'
import { Refusal } from '../../../core/runtime/errors.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { FeatureContext } from '../../feature.ts'
import type { TopicReply } from '../contract.ts'
import type { InboxSettings } from '../settings.ts'
import { faultOfTopic, newTopicOn, PUBLIC_SERVER, topicOf } from './topic.ts'

function consentOf(server: string, isForApprovals: boolean): Localized[] {
  const [sent, power] = isForApprovals
    ? [
        {
          en: 'each command, file change or plan that waits for approval, with its reason',
          zh: '每个等待审批的命令、文件改动或计划及其原因',
        },
        { en: 'let that command run outside the sandbox', zh: '让那条命令在沙箱之外运行' },
      ]
    : [
        {
          en: "each of the agent's questions, with its options, and your answer",
          zh: '智能体的每个提问、它的选项和你的回答',
        },
        { en: 'tell the agent anything in your name', zh: '以你的名义对智能体说任何话' },
      ]
  return [
    {
      en: `Leaves this computer: the session's title, and ${sent.en}. It goes to ${server}, whose operator can read it. Secrets that Tandem recognises are masked.`,
      zh: `会离开本机的内容：会话标题，以及${sent.zh}。它们会发到 ${server}，该服务的运营者可以读到。Tandem 能识别的密钥会被遮盖。`,
    },
    {
      en: `Who can answer: anyone who can read the topic, and so can ${power.en}. That includes a program on this computer, such as the agent's own shell, since the topic is in Tandem's settings.`,
      zh: `谁能回答：任何能读到这个主题的人，都可以${power.zh}。这也包括本机上的程序（例如智能体自己的命令行），因为主题就保存在 Tandem 的设置里。`,
    },
    {
      en: 'To close that, use your own ntfy server with the access rules in the manual. Tandem only connects outwards, and opens no port.',
      zh: '要杜绝这一点，请使用自己的 ntfy 服务器，并按手册设置访问规则。Tandem 只向外连接，不开放任何端口。',
    },
  ]
}

export function definePhoneRoutes(
  routes: Routes,
  { settings, saveSettings }: FeatureContext<InboxSettings>,
): void {
  routes.get('/consent', (c) => {
    const { host } = new URL(settings().phoneUrl || PUBLIC_SERVER)
    const lines = consentOf(host, c.req.query('for') !== 'phoneQuestions').map((line) => line[languageFor(c)])
    return c.json({ ok: true, ...({ lines } satisfies ConsentReply) })
  })
  routes.get('/topic', async (c) => {
    if (!settings().phoneUrl) throw new Refusal({ en: 'There is no topic yet.', zh: '还没有主题。' }, 404)
    const [topic, { encode }] = [topicOf(settings().phoneUrl), await import('uqr')]
    const url = topic.open(topic.name)
    const android = url.replace(/^https?/, 'ntfy') + (url.startsWith('https') ? '' : '?secure=false')
    const codeOf = (text: string): boolean[][] => encode(text, { ecc: 'M', border: 4 }).data
    return c.json({
      ok: true,
      ...({ url, codes: { web: codeOf(url), android: codeOf(android) } } satisfies TopicReply),
    })
  })
  routes.post('/topic', async (c) => {
    const { server } = await checkedBody(c, z.object({ server: z.string().trim().max(400).optional() }))
    const { phoneUrl: old } = settings()
    const base = server || (old ? topicOf(old).signedIn('').href : PUBLIC_SERVER)
    const fault = faultOfTopic(URL.canParse(base) ? newTopicOn(base) : base)
    if (fault) throw new Refusal(fault)
    await saveSettings({ phoneUrl: newTopicOn(base) })
    return c.json({ ok: true })
  })
}
