import * as z from 'zod'
import type { Feature } from '../feature.ts'

export const tabs: Feature = {
  name: 'tabs',
  title: { en: 'One session per tab', zh: '每个标签页一个会话' },
  summary: {
    en: 'Every session has a link, and each browser tab keeps its own session.',
    zh: '每个会话都有自己的链接，各个浏览器标签页互不干扰。',
  },
  settings: z.object({ enabled: z.boolean().default(true) }),
  // All of it is in the browser.
  start() {},
}
