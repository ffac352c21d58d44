import * as z from 'zod'
import { maskSecrets } from '../../core/secrets/secret-patterns.ts'
import { setting } from '../../core/settings/schema.ts'
import type { Feature } from '../feature.ts'
import type { PersonaReply } from './contract.ts'

const personaSettings = z.object({
  enabled: z.boolean().default(true),
  text: setting(z.string().max(20_000).default(''), {
    label: { en: 'Your instructions', zh: '你的个人设定' },
    isCommon: true,
    hint: {
      en: 'Such as your name, the tone you like or how you work. What looks like a key is masked. After a change, running sessions lose their prompt cache once.',
      zh: '例如你的称呼、喜欢的语气或工作习惯。形似密钥的内容会被遮盖。每次修改后，进行中的会话会失去一次提示词缓存。',
    },
    input: 'multiline',
  }),
})

const LEFT_OUT = {
  en: 'A session did not get your text, because its preset has a fixed system prompt, as Minimal has. Other presets get it.',
  zh: '有会话没有收到你的设定：它的预设使用固定的系统提示词（例如极简模式）。其他预设不受影响。',
}

export const persona: Feature<typeof personaSettings> = {
  name: 'persona',
  title: { en: 'My own instructions', zh: '我的个人设定' },
  summary: {
    en: 'Your own text, at the end of the system prompt of every session.',
    zh: '把你自己的一段话加在每个会话的系统提示词末尾。',
  },
  settings: personaSettings,

  async start({ host, settings, onSettings, degrade, serve }) {
    let section = ''
    // Half of an emoji, which a settings file can hold, makes some providers refuse the whole request.
    const update = (): void => void (section = maskSecrets(settings().text.trim()).toWellFormed())
    update()
    onSettings(update)
    onSettings(() => degrade('preset', undefined))
    serve((routes) =>
      routes.get('/', (c) => {
        const typed = new Set(settings().text.trim().toWellFormed().split('\n'))
        const masked = section
          .split('\n')
          .filter((line) => !typed.has(line))
          .join('\n')
        return c.json({ ok: true, ...({ masked } satisfies PersonaReply) })
      }),
    )
    await host.addPromptSection(
      () => section,
      () => degrade('preset', LEFT_OUT),
    )
  },
}
