import * as z from 'zod'
import { doubtIfFile, doubtUnlessFolder } from '../../core/settings/doubts.ts'
import { setting } from '../../core/settings/schema.ts'
import { isFullPath } from '../../core/storage/paths.ts'
import { desktopFolder } from '../../desktop/files.ts'
import { doubtOfHotkey, parseHotkey } from '../../desktop/hotkey.ts'

const path = z.string().max(1000)

export const trailSettings = z.object({
  enabled: z.boolean().default(true),
  dirs: setting(z.array(path.refine(isFullPath)).max(20).default([]), {
    label: { en: 'More folders', zh: '更多文件夹' },
    doubt: doubtUnlessFolder,
    hint: {
      en: 'Watched for every bound session, besides its workspace. One a line; ~ is your home folder.',
      zh: '除工作区外，每个已绑定的会话还会关注这些文件夹。每行一个，~ 表示你的主目录。',
    },
    allowed: {
      en: 'a list of at most 20 folders, each an absolute path or one that starts with ~',
      zh: '最多 20 个文件夹的列表，每项为绝对路径或以 ~ 开头的路径',
    },
    suggestions() {
      const desktop = desktopFolder()
      return desktop ? [{ value: desktop, label: { en: 'Add the Desktop', zh: '添加桌面' } }] : []
    },
  }),
  ignore: setting(z.array(z.string().max(500)).max(200).default([]), {
    label: { en: 'Ignore', zh: '忽略' },
    hint: {
      en: 'Patterns as in .gitignore, one a line. Your .gitignore files and dependency folders are already honoured.',
      zh: '写法同 .gitignore，每行一条。已有的 .gitignore 和依赖文件夹会自动生效。',
    },
  }),
  hotkey: setting(
    z
      .string()
      .refine((text) => text.trim() === '' || parseHotkey(text))
      .default('Ctrl+Alt+A'),
    {
      label: { en: 'Hotkey', zh: '快捷键' },
      doubt: doubtOfHotkey,
      isCommon: true,
      hint: {
        en: 'Sends what is waiting, from any program. Registered only while a session is bound.',
        zh: '在任何程序中按下即可发送待发的改动。仅在有会话绑定时注册。',
      },
      allowed: {
        en: 'empty for none, or Ctrl, Alt, Shift and Win joined by + to a letter, a digit, Space or F1 to F12, as in Ctrl+Alt+A; only F keys work without Ctrl, Alt or Win',
        zh: '留空表示不使用；或用 + 连接 Ctrl、Alt、Shift、Win 与一个字母、数字、Space 或 F1 到 F12，例如 Ctrl+Alt+A；只有 F 键可以不带 Ctrl、Alt 或 Win',
      },
      input: 'hotkey',
    },
  ),
  hotkeyWake: setting(z.boolean().default(true), {
    label: { en: 'Wake the agent', zh: '唤醒智能体' },
    hint: {
      en: 'The hotkey and Send now start a turn. When off, they only add the changes to the conversation.',
      zh: '快捷键和“立即发送”会让智能体开始工作。关闭后只把改动写入对话。',
    },
  }),
  paused: setting(z.boolean().default(false), {
    label: { en: 'Pause delivery', zh: '暂停发送' },
    hint: {
      en: 'Changes are still recorded, and go only when you send them.',
      zh: '改动仍会记录，但只在你手动发送时才发出。',
    },
  }),
  humanWindowSec: setting(z.int().min(1).max(86_400).default(20), {
    label: { en: 'Away after', zh: '多久算离开' },
    unit: 'second',
    hint: {
      en: 'A change after this long without input counts as made in the background, and is told by name only.',
      zh: '超过这么久没有键鼠输入后发生的改动视为后台改动，只告知文件名。',
    },
  }),
  maxEntries: setting(z.int().min(1).max(50).default(10), {
    label: { en: 'Diffs in one delivery', zh: '每次附带的差异数' },
    hint: { en: 'Further files are listed or counted.', zh: '超出的文件只列出名称或计数。' },
  }),
  maxTokens: setting(z.int().min(200).max(15_000).default(1500), {
    label: { en: 'Tokens in one delivery', zh: '每次发送的 token 上限' },
    hint: { en: 'An estimate. Longer diffs are cut short.', zh: '为估算值，过长的差异会被截短。' },
  }),
  flushOnDshFocus: setting(z.boolean().default(false), {
    label: { en: 'Add when I return to dsh', zh: '回到 dsh 时写入' },
    hint: {
      en: "This and the next two add changes to an idle session early, with no model request. The agent may then get one file's changes in several parts.",
      zh: '此项和下面两项会提前把改动写入空闲的会话，不会请求模型，但同一个文件的改动可能分几次送达。',
    },
  }),
  flushWhenFull: setting(z.boolean().default(false), {
    label: { en: 'Add when a batch is full', zh: '攒满一批时写入' },
    hint: {
      en: 'As soon as there are as many changes as one delivery has diffs.',
      zh: '改动数达到“每次附带的差异数”时写入。',
    },
  }),
  flushIdleSec: setting(z.int().min(0).max(86_400).default(0), {
    label: { en: 'Add after', zh: '等待多久后写入' },
    unit: 'second',
    hint: {
      en: 'When the oldest change has waited this long. 0 is never.',
      zh: '最早的改动等待这么久之后写入，0 表示不启用。',
    },
  }),
  logDir: setting(path.refine((text) => text.trim() === '' || isFullPath(text)).default(''), {
    label: { en: 'Log folder', zh: '日志文件夹' },
    doubt: doubtIfFile,
    hint: {
      en: "Where trail.txt and trail.jsonl go. Empty for Tandem's own logs folder.",
      zh: 'trail.txt 和 trail.jsonl 的位置，留空则使用 Tandem 自己的 logs 文件夹。',
    },
    allowed: {
      en: 'empty, an absolute path, or one that starts with ~',
      zh: '留空、绝对路径或以 ~ 开头的路径',
    },
  }),
})

export type TrailSettings = z.output<typeof trailSettings>
