import * as z from 'zod'
import { doubtUnlessFolder } from '../../core/settings/doubts.ts'
import { setting } from '../../core/settings/schema.ts'
import { isFullPath } from '../../core/storage/paths.ts'
import type { Localized } from '../../core/text/language.ts'

const folders = (label: Localized, hint: Localized) =>
  setting(z.array(z.string().max(1000).refine(isFullPath)).max(50).default([]), {
    label,
    hint,
    doubt: doubtUnlessFolder,
    allowed: {
      en: 'a list of at most 50 full paths of folders, where ~ is your home folder',
      zh: '最多 50 个文件夹完整路径的列表，~ 表示主目录',
    },
  })

export const visionSettings = z.object({
  enabled: z.boolean().default(true),
  model: setting(
    z
      .string()
      .trim()
      .max(300)
      .regex(/^$|^[^/]+\/./)
      .default(''),
    {
      label: { en: 'Vision model', zh: '视觉模型' },
      isCommon: true,
      hint: {
        en: 'Pictures are sent to this model. Left to itself, Tandem takes one at a provider that you added, or else at the provider that the session uses.',
        zh: '图片会发送给这个模型。不指定时，优先使用你添加的提供方的模型，其次是会话正在使用的提供方的模型。',
      },
      allowed: { en: 'empty for automatic, or provider/model', zh: '留空表示自动；或“提供方/模型”' },
    },
  ),
  extraRoots: folders(
    { en: 'More folders it may read', zh: '额外允许读取的文件夹' },
    {
      en: "One a line, besides the session's workspace and pasted images.",
      zh: '每行一个。会话的工作区和粘贴的图片始终可以读取。',
    },
  ),
  roots: folders(
    { en: 'Only these folders', zh: '仅允许这些文件夹' },
    {
      en: 'If any is given, they replace the workspace and the folders above.',
      zh: '填写后将取代工作区和上面的文件夹。',
    },
  ),
  maxSide: setting(z.int().min(256).max(2000).default(1280), {
    label: { en: 'Longest side (px)', zh: '图片最长边（像素）' },
    hint: {
      en: 'A larger picture is scaled down, and a very long one is cut into tiles.',
      zh: '更大的图片会缩小，特别长的会切成多块。',
    },
  }),
  maxChars: setting(z.int().min(200).max(50_000).default(12_000), {
    label: { en: 'Longest answer (characters)', zh: '回答长度上限（字符）' },
    hint: { en: 'The agent is told when one was cut.', zh: '回答被截断时会告知智能体。' },
  }),
  timeoutSec: setting(z.int().min(1).max(540).default(120), {
    label: { en: 'Time-out', zh: '超时' },
    unit: 'second',
    hint: { en: 'For one question, with its retries.', zh: '一次提问（含重试）的总时长。' },
  }),
  retries: setting(z.int().min(0).max(5).default(2), {
    label: { en: 'Retries', zh: '重试次数' },
    hint: { en: 'After a rate limit or a server error.', zh: '遇到限流或服务端错误时重试。' },
  }),
  cacheMb: setting(z.int().min(0).max(500).default(5), {
    label: { en: 'Cache of answers (MB)', zh: '回答缓存（MB）' },
    hint: {
      en: 'The same question about the same picture is paid for once. 0 keeps none.',
      zh: '对同一张图片的同一个问题只付费一次。0 表示不缓存。',
    },
  }),
  keepDays: setting(z.int().min(1).max(3650).default(30), {
    label: { en: 'Keep pasted images', zh: '粘贴图片保留时长' },
    unit: 'day',
    hint: {
      en: 'Until then the agent can ask more about them.',
      zh: '在此期间智能体可以继续就这些图片提问。',
    },
  }),
})

export type VisionSettings = z.output<typeof visionSettings>
