import * as z from 'zod'
import { setting } from '../../core/settings/schema.ts'

export const HeaderValue = z
  .string()
  .trim()
  .max(256)
  .regex(/^[ -~]*$/)

export const relaySettings = z.object({
  enabled: z.boolean().default(true),
  userAgent: setting(HeaderValue.default(''), {
    label: { en: 'User-Agent', zh: 'User-Agent' },
    hint: {
      en: "For model requests, and nothing else. Empty keeps dsh's own.",
      zh: '仅用于模型请求。留空则沿用 dsh 自己的。',
    },
    allowed: {
      en: 'a valid header value: one line of at most 256 printable ASCII characters, such as my-client/1.0',
      zh: '合法的请求头值：一行不超过 256 个可打印 ASCII 字符，例如 my-client/1.0',
    },
  }),
  userAgentByProvider: setting(z.record(z.string().min(1).max(200), HeaderValue).default({}), {
    label: { en: 'User-Agent by provider', zh: '按提供方设置 User-Agent' },
    hint: {
      en: "One a line: the provider's id, a colon and the value, as in my-relay: my-client/1.0. It wins over the one above.",
      zh: '每行一个：提供方的 ID、冒号和取值，例如 my-relay: my-client/1.0。优先于上面的设置。',
    },
    doubt: (id, { providers }) =>
      providers.includes(id)
        ? undefined
        : {
            en: `dsh has no provider “${id}”. It has: ${providers.join(', ')}.`,
            zh: `dsh 里没有“${id}”这个提供方。现有的是：${providers.join('、')}。`,
          },
    allowed: {
      en: "providers' ids, each with a valid header value: one line of at most 256 printable ASCII characters",
      zh: '提供方的 ID 及各自的请求头值：一行不超过 256 个可打印 ASCII 字符',
    },
  }),
})
