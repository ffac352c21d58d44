import { visionVariables } from '../compat/variables.ts'
import { messageOf, reasonOf, Refusal } from '../core/runtime/errors.ts'
import { countOf } from '../core/text/language.ts'
import { locate } from '../features/vision/confinement.ts'
import { reachFor, type Description } from '../features/vision/describe-route.ts'
import { choiceOf } from '../features/vision/describe.ts'
import { PICTURES_MAX } from '../features/vision/pictures/contract.ts'
import { PRESETS, questionOf, type Preset } from '../features/vision/question.ts'
import type { VisionSettings } from '../features/vision/settings.ts'
import { UsageError, wholeNumber, type CommandLine, type Result } from './command-line.ts'
import { callHost, requireHost } from './hosts.ts'
import { note, progress, say } from './output.ts'

/** dsh's own limit. */
const SIDE_MAX = 2000
const TIMEOUT_MAX_MS = 280_000

function descriptionOf({ flags, operands: paths }: CommandLine): Description {
  const { model, ...roots } = visionVariables(process.env)
  const text = (name: string): string | undefined => flags[name] as string | undefined
  const number = (name: string, min: number, max: number): number | undefined =>
    wholeNumber(`--${name}`, flags[name], min, max)
  const [preset, side, timeout] = [
    text('preset')?.toLowerCase(),
    number('max-side', 0, 100_000),
    number('timeout', 1, TIMEOUT_MAX_MS),
  ]
  const presets = Object.keys(PRESETS)
  if (paths.length === 0) throw new UsageError({ en: 'Name at least one file.', zh: '请至少指定一个文件。' })
  if (preset !== undefined && !presets.includes(preset))
    throw new UsageError({
      en: `--preset must be one of ${presets.join(', ')}.`,
      zh: `--preset 必须是 ${presets.join('、')} 之一。`,
    })
  return {
    ...roots,
    paths,
    folder: process.cwd(),
    preset: preset as Preset | undefined,
    prompt: text('prompt'),
    pages: text('pages'),
    at: text('at'),
    region: text('region'),
    frames: number('frames', 1, PICTURES_MAX),
    model: text('model') ?? (model || undefined),
    maxSide: side === undefined ? undefined : Math.min(SIDE_MAX, side || SIDE_MAX),
    maxChars: number('max-chars', 1, 1_000_000),
    timeoutSec: timeout && timeout / 1000,
    retries: number('retries', 0, 10),
    useCache: !flags['no-cache'],
  }
}

async function dryRun({ place }: CommandLine, asked: Description): Promise<Result> {
  const { settingsInForce } = await import('./stored-settings.ts')
  const settings = settingsInForce(place).vision as VisionSettings
  const choice = choiceOf(asked)
  const real = asked.paths.map((path) => locate(path, reachFor(settings, asked)))
  const { pictureMaker } = await import('../features/vision/pictures/prepare.ts').catch((error: unknown) => {
    throw new Refusal({
      en: `The image library does not load: ${messageOf(error)}`,
      zh: `无法加载图像处理库：${messageOf(error)}`,
    })
  })
  const prepared = await pictureMaker.prepare({
    ...choice,
    files: real,
    maxSide: asked.maxSide ?? settings.maxSide,
  })
  if ('refusal' in prepared) throw new Error(`${asked.paths[prepared.file]}: ${say(prepared.refusal)}`)

  const files = prepared.files.map(({ about, pictures }, index) => ({
    path: real[index],
    about,
    pictures: pictures.map(({ label, mediaType, bytes }) => ({ label, mediaType, bytes: bytes.length })),
  }))
  const [model, prompt] = [asked.model ?? (settings.model || null), questionOf(asked.preset, asked.prompt)]
  const lines = files.map(({ path, about, pictures }) => {
    const size = Math.ceil(pictures.reduce((sum, { bytes }) => sum + bytes, 0) / 1024)
    return `${path} (${about}): ${say({ en: countOf(pictures.length, 'picture'), zh: `${pictures.length} 张图` })}, ${size} kB`
  })
  const lead = {
    en: `Nothing was sent.\nModel: ${model ?? 'automatic, at a provider that you added or else at the default one'}\nQuestion: ${prompt}`,
    zh: `未发送任何内容。\n模型：${model ?? '自动选择，优先使用你添加的提供方，其次是默认提供方'}\n问题：${prompt}`,
  }
  return { text: [say(lead), ...lines].join('\n'), json: { dryRun: true, model, prompt, files } }
}

export async function run(commandLine: CommandLine): Promise<Result> {
  const asked = descriptionOf(commandLine)
  try {
    choiceOf(asked)
  } catch (error) {
    throw new UsageError(reasonOf(error))
  }
  if (commandLine.flags['dry-run']) return dryRun(commandLine, asked)
  const host = await requireHost(commandLine)
  progress({ en: 'Asking the vision model', zh: '正在询问视觉模型' })
  const reply = await callHost<{
    text: string
    model: string
    cached: boolean
    files: { path: string; about: string }[]
  }>(host, '/vision/describe', asked)
  note(`${reply.model}${reply.cached ? say({ en: ', from the cache', zh: '（来自缓存）' }) : ''}`)
  for (const { path, about } of reply.files) note(`${path} (${about})`)
  return { text: reply.text, json: reply }
}
