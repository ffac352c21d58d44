import * as z from 'zod'
import { setting } from '../../core/settings/schema.ts'

export const reviewSettings = z.object({
  enabled: z.boolean().default(true),
  maxFileMb: setting(z.int().min(1).max(200).default(20), {
    label: { en: 'Largest file (MB)', zh: '单个文件上限（MB）' },
    hint: { en: 'A larger one is listed as not restorable.', zh: '更大的文件只会列出，无法恢复。' },
  }),
  maxStoreMb: setting(z.int().min(1).max(100_000).default(1000), {
    label: { en: 'Room for copies (MB)', zh: '副本占用上限（MB）' },
    hint: { en: 'Past it, the oldest turns can no longer be undone.', zh: '超出后，最早的几轮将无法撤销。' },
  }),
  keepDays: setting(z.int().min(1).max(365).default(14), {
    label: { en: 'Keep for', zh: '保留时长' },
    unit: 'day',
    hint: { en: 'Older turns and their copies are deleted.', zh: '更早的记录及其副本会被删除。' },
  }),
  copySecrets: setting(z.boolean().default(false), {
    label: { en: 'Copy secret files too', zh: '同时保存机密文件的副本' },
    hint: {
      en: 'Files such as .env can then be restored. Their copies are not encrypted, and are deleted when you switch this off.',
      zh: '开启后 .env 等文件也能恢复。副本不加密，关闭此项时会被删除。',
    },
  }),
})

export type ReviewSettings = z.output<typeof reviewSettings>
