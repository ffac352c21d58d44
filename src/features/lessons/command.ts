import { Refusal } from '../../core/runtime/errors.ts'
import { redact } from '../../core/secrets/redact.ts'
import { joinLocalized, verbatim, type Localized } from '../../core/text/language.ts'
import type { Command } from '../../host/index.ts'
import { AGENTS_FILE } from './contract.ts'
import type { Rules } from './rules.ts'

const TO_FILE = /^(?:--|—)agents(?:\s+|$)/i

const NONE = {
  en: 'This project has no rules yet. Send /remember and a rule, such as: /remember always use pnpm',
  zh: '这个项目还没有规则。发送 /remember 加上规则即可，例如：/remember 以后都用 pnpm',
}
const KEPT = {
  en: `Kept. Every session in this project gets it, and it never expires. To put it into the project's ${AGENTS_FILE} instead, send /remember --agents`,
  zh: `已记住。这个项目的每个会话都会收到，且不会过期。若想改为写入项目的 ${AGENTS_FILE}，请发送 /remember --agents`,
}

const keptMasked = (sent: string): Localized => ({
  en: `Kept. It holds a secret, which is hidden, so every session in this project gets: ${sent}`,
  zh: `已记住。其中的密钥已遮盖，这个项目的每个会话收到的是：${sent}`,
})

export const rememberCommand = (rules: Rules): Command => ({
  name: 'remember',
  description: { en: 'Keep a rule for this project', zh: '为这个项目记住一条规则' },
  usage: 'TEXT | --agents [TEXT]',
  async run(input, { id }) {
    const text = input.replace(TO_FILE, '')
    const all = text ? [await rules.add(id, text)] : await rules.of(id)
    const [latest] = all
    if (input === '')
      return latest ? joinLocalized(all.map(({ failed }) => verbatim(`- ${failed.target}`))) : NONE
    if (text === input) {
      const sent = await redact(text)
      return sent === text ? KEPT : keptMasked(sent)
    }
    if (!latest) throw new Refusal(NONE)
    await rules.moveToFile(latest)
    return {
      en: `Written to ${AGENTS_FILE}: ${latest.failed.target}`,
      zh: `已写入 ${AGENTS_FILE}：${latest.failed.target}`,
    }
  },
})
