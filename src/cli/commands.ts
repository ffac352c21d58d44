// The commands and their help. Each one's code is loaded only when it runs.

import type { Localized } from '../core/text/language.ts'
import type { CommandLine, Result } from './command-line.ts'
import { say } from './output.ts'

export interface Flag {
  /** What its value is called. Without one, it is a switch. */
  value?: string
  short?: string
  help: Localized
}

interface Subcommand {
  operands?: string
  operandsMax: number
  summary: Localized
  flags: Record<string, Flag>
  load: () => Promise<{ run: (commandLine: CommandLine) => Promise<Result> }>
}

const flag = (en: string, zh: string, value?: string, short?: string): Flag => ({
  help: { en, zh },
  ...(value && { value }),
  ...(short && { short }),
})

export const COMMON_FLAGS = {
  profile: flag(
    "dsh's profile (default: web, or the one this is installed in)",
    'dsh 的 profile（默认 web，或本命令所在的那个）',
    'NAME',
  ),
  json: flag('print the result as JSON', '以 JSON 输出结果'),
  help: flag('show this', '显示本帮助', undefined, 'h'),
}

const PORT = flag('the dsh on this port, if several run', '有多个 dsh 在运行时，指定端口', 'N')
const YES = flag('do not ask', '不再确认', undefined, 'y')

export const COMMANDS: Record<string, Subcommand> = {
  up: {
    operands: '[PORT]',
    operandsMax: 1,
    summary: {
      en: 'Install the bundle, restart dsh and check it (port: $DSH_WEB_PORT or 3081)',
      zh: '安装插件、重启 dsh 并验证（端口默认为 $DSH_WEB_PORT 或 3081）',
    },
    flags: {
      'no-install': flag('only restart and check', '只重启并验证'),
      stop: flag("only stop this home's dsh on that port", '只停止该端口上的 dsh'),
    },
    load: () => import('./up/index.ts'),
  },
  doctor: {
    operandsMax: 0,
    summary: {
      en: 'Check everything, and say how to fix what is wrong',
      zh: '全面检查，并给出每个问题的解决办法',
    },
    flags: { port: PORT },
    load: () => import('./doctor/index.ts'),
  },
  vision: {
    operands: 'FILE...',
    operandsMax: Infinity,
    summary: {
      en: 'Ask the vision model about images, PDFs or video below this folder',
      zh: '让视觉模型看当前文件夹下的图片、PDF 或视频',
    },
    flags: {
      prompt: flag('the question', '要问的问题', 'TEXT', 'p'),
      preset: flag(
        'describe, ocr, ui, chart, code or diff',
        'describe、ocr、ui、chart、code 或 diff',
        'NAME',
      ),
      pages: flag('of a PDF, such as 1-3,7', 'PDF 页码，如 1-3,7', 'LIST'),
      frames: flag('of a video, evenly spread', '从视频中均匀抽取的帧数', 'N'),
      at: flag('times in a video, such as 5,1:30', '视频时间点，如 5,1:30', 'LIST'),
      region: flag('a part to look at closely', '只看其中一块', 'X,Y,W,H'),
      'max-side': flag(
        'the longest side; 0 for the most that dsh takes',
        '最长边；0 表示 dsh 允许的上限',
        'PX',
      ),
      model: flag('provider/model, or a model alone', '“提供方/模型”，或只写模型名', 'NAME'),
      'max-chars': flag('the longest answer', '回答长度上限', 'N'),
      timeout: flag('for the answer, with its retries', '等待回答（含重试）的时限', 'MS'),
      retries: flag('after a 429 or a 5xx', '遇到 429 或 5xx 时的重试次数', 'N'),
      'no-cache': flag('ask again, and keep no answer', '不读也不写缓存'),
      'dry-run': flag(
        'show what would be sent; needs no running dsh',
        '只显示将要发送的内容，无需 dsh 在运行',
      ),
      port: PORT,
    },
    load: () => import('./vision.ts'),
  },
  flush: {
    operandsMax: 0,
    summary: {
      en: 'Send your waiting edits to the agent, as the hotkey does',
      zh: '把待发的改动发给智能体，与快捷键相同',
    },
    flags: {
      session: flag(
        'this bound session (default: the one used last)',
        '指定已绑定的会话（默认是最近用过的）',
        'ID',
      ),
      'no-wake': flag('add them without starting a turn', '只写入对话，不唤醒智能体'),
      port: PORT,
    },
    load: () => import('./flush.ts'),
  },
  export: {
    operands: '[FILE]',
    operandsMax: 1,
    summary: { en: 'Write all that Tandem has stored as JSON', zh: '把 Tandem 保存的全部数据导出为 JSON' },
    flags: {},
    load: () => import('./export.ts'),
  },
  purge: {
    operandsMax: 0,
    summary: { en: 'Delete all that Tandem has stored', zh: '删除 Tandem 保存的全部数据' },
    flags: { yes: YES },
    load: () => import('./purge.ts'),
  },
  import: {
    operandsMax: 0,
    summary: {
      en: 'Bring over the data of dsh-pet-extras, dsh-aiwatch and dsh-task-lens',
      zh: '导入 dsh-pet-extras、dsh-aiwatch 和 dsh-task-lens 的设置与数据',
    },
    flags: { 'dry-run': flag('only show what it would do', '只显示将要做什么'), yes: YES },
    load: () => import('./import/index.ts'),
  },
}

function table(rows: [string, Localized][]): string {
  const width = Math.max(...rows.map(([name]) => name.length))
  return rows.map(([name, help]) => `  ${name.padEnd(width)}  ${say(help)}`).join('\n')
}

export function helpFor(name = ''): string {
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined
  const usage = `${say({ en: 'Usage:', zh: '用法：' })} dsh-tandem`
  if (!command) {
    const rows = Object.entries(COMMANDS).map(([each, { operands = '', summary }]): [string, Localized] => [
      `${each} ${operands}`,
      summary,
    ])
    const more = {
      en: "dsh-tandem COMMAND --help lists a command's flags. $DSH_HOME chooses the home.",
      zh: 'dsh-tandem 命令 --help 可查看各命令的参数。$DSH_HOME 决定使用哪个主目录。',
    }
    return `${usage} COMMAND | --version\n\n${table(rows)}\n\n${say(more)}`
  }
  const rows = Object.entries({ ...command.flags, ...COMMON_FLAGS }).map(
    ([each, { short, value = '', help }]): [string, Localized] => [
      `${short ? `-${short},` : '   '} --${each} ${value}`,
      help,
    ],
  )
  return `${usage} ${name} ${command.operands ?? ''}\n\n${say(command.summary)}\n\n${table(rows)}`
}
