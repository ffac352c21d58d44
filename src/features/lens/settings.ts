import * as z from 'zod'
import { setting } from '../../core/settings/schema.ts'
import { BACKGROUNDS, DENSITIES, SIZES } from './contract.ts'

const pixels = (min: number, max: number) =>
  z
    .int()
    .refine((value) => value === 0 || (value >= min && value <= max))
    .default(0)

export const lensSettings = z.object({
  enabled: z.boolean().default(true),
  size: setting(z.enum(SIZES).default('medium'), {
    label: { en: 'Size', zh: '大小' },
    hint: { en: 'The size of the text and of the bar.', zh: '文字和进度条的大小。' },
    options: {
      small: { en: 'Small', zh: '小' },
      medium: { en: 'Medium', zh: '中' },
      large: { en: 'Large', zh: '大' },
    },
  }),
  density: setting(z.enum(DENSITIES).default('normal'), {
    label: { en: 'Density', zh: '信息密度' },
    hint: {
      en: 'Concise leaves out the previews. Detailed adds more of them, and the summary.',
      zh: '“简洁”不显示预览；“详细”显示更多预览和一段小结。',
    },
    options: {
      concise: { en: 'Concise', zh: '简洁' },
      normal: { en: 'Normal', zh: '标准' },
      detailed: { en: 'Detailed', zh: '详细' },
    },
  }),
  background: setting(z.enum(BACKGROUNDS).default('plain'), {
    label: { en: 'Background', zh: '背景' },
    hint: {
      en: "Midnight is always dark. The others follow dsh's theme.",
      zh: '“午夜”始终为深色，其余跟随 dsh 的主题。',
    },
    options: {
      plain: { en: 'Plain', zh: '素色' },
      ocean: { en: 'Ocean', zh: '海洋' },
      aurora: { en: 'Aurora', zh: '极光' },
      sunset: { en: 'Sunset', zh: '晚霞' },
      midnight: { en: 'Midnight', zh: '午夜' },
    },
  }),
  width: setting(pixels(320, 900), {
    label: { en: 'Width (px)', zh: '宽度（像素）' },
    hint: { en: '320 to 900, or 0 for automatic.', zh: '320 到 900，0 表示自动。' },
    allowed: { en: '0, or a whole number from 320 to 900', zh: '0，或 320 到 900 之间的整数' },
  }),
  height: setting(pixels(220, 900), {
    label: { en: 'Height (px)', zh: '高度（像素）' },
    hint: {
      en: '220 to 900, or 0 for automatic. Never over 55% of the window.',
      zh: '220 到 900，0 表示自动。最多占窗口高度的 55%。',
    },
    allowed: { en: '0, or a whole number from 220 to 900', zh: '0，或 220 到 900 之间的整数' },
  }),
  showThinking: setting(z.boolean().default(true), {
    label: { en: 'Thinking line', zh: '思路提示' },
    hint: {
      en: "The agent's intent in our own words. Its reasoning is never shown.",
      zh: '用一句话概括智能体的意图，不会显示原始推理。',
    },
  }),
  keepDoneMs: setting(z.int().min(0).max(86_400_000).default(120_000), {
    label: { en: 'Keep a finished turn', zh: '结束后保留时长' },
    unit: 'millisecond',
    hint: {
      en: 'After this the panel returns to Ready. The result stays until the next turn.',
      zh: '超过这段时间，面板回到“就绪”；结果会保留到下一轮。',
    },
  }),
  silentAfterSec: setting(z.int().min(5).max(86_400).default(120), {
    label: { en: 'Warn of silence after', zh: '多久无响应时提醒' },
    unit: 'second',
    hint: { en: 'Time spent waiting for you does not count.', zh: '等待你处理的时间不计算在内。' },
  }),
})
