import * as z from 'zod'
import { setting } from '../../core/settings/schema.ts'
import { unquoted } from '../../core/storage/paths.ts'

/** As people type or paste it: with spaces or quotes around it, and with either separator. */
export const cleanFileName = (typed: string): string => unquoted(typed).replaceAll('\\', '/')

const LEAVES_PROJECT = /^[/~$%]|^[a-z]:|(?:^|\/)\.(?:\.|git)(?:\/|$)|\/$|\0/i

export const lessonsSettings = z.object({
  enabled: z.boolean().default(true),
  withFirstPrompt: setting(z.boolean().default(true), {
    label: { en: 'Tell new sessions', zh: '告知新会话' },
    hint: {
      en: "A project's best lessons go with a session's first turn. Your rules go in any case.",
      zh: '随会话的第一条消息附上该项目最有用的经验。你的规则总会发送。',
    },
  }),
  maxEntries: setting(z.int().min(1).max(50).default(10), {
    label: { en: 'Lessons at most', zh: '最多条数' },
    hint: {
      en: 'In one message, and in the file. Your rules do not count.',
      zh: '适用于单条消息，也适用于写入的文件。你的规则不计在内。',
    },
  }),
  maxChars: setting(z.int().min(100).max(20_000).default(1200), {
    label: { en: 'Characters at most', zh: '最多字符数' },
    hint: {
      en: 'Of all those lessons together. One that does not fit is left out.',
      zh: '这些经验加起来的长度上限，放不下的会略去。',
    },
  }),
  keepDays: setting(z.int().min(1).max(3650).default(30), {
    label: { en: 'Keep for', zh: '保留时长' },
    unit: 'day',
    hint: {
      en: 'From its last failure or fix. A pinned lesson stays.',
      zh: '从最近一次出错或解决时算起。置顶的经验不会过期。',
    },
  }),
  file: setting(
    z
      .string()
      .max(200)
      .refine((typed) => !LEAVES_PROJECT.test(cleanFileName(typed)))
      .default(''),
    {
      label: { en: 'Also keep them in a file', zh: '同时写入文件' },
      doubt: (typed) =>
        /[^/]\.(?!(?:md|mdc|markdown|txt)$)\w+$/i.test(cleanFileName(typed))
          ? {
              en: 'Lessons are written as Markdown, which can break a file of another kind.',
              zh: '经验以 Markdown 格式写入，可能会弄坏其他类型的文件。',
            }
          : undefined,
      hint: {
        en: 'Such as AGENTS.md, in each project. Only a marked block is changed. dsh adds a full copy of AGENTS.md to running sessions at every change.',
        zh: '例如每个项目里的 AGENTS.md，只改动其中带标记的一段。AGENTS.md 每变一次，dsh 都会给运行中的会话追加一份完整副本。',
      },
      allowed: {
        en: 'empty for none, or a file inside the project and outside .git, such as AGENTS.md',
        zh: '留空表示不写入；或项目内（.git 除外）的文件，例如 AGENTS.md',
      },
    },
  ),
})
