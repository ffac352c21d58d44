import { join } from 'node:path'
import type { Localized } from '../../core/text/language.ts'
import { dshHome } from '../environment.ts'
import type { DshContext } from './dsh.ts'

const inFile = (file: string): Localized => ({
  en: `For a model that you entered yourself, add "input: [text, image]" to it in ${file}.`,
  zh: `如果是手动填写的模型，请在 ${file} 中为它加上“input: [text, image]”。`,
})
const IN_PAGE = {
  en: 'For a model that you entered yourself, tick Image under its Model options there.',
  zh: '如果是手动填写的模型，请在那里的“模型选项”中勾选“图片”。',
}

/** How a person tells this dsh that a model takes images. `settings.get` went with settings.yaml. */
export const howToAllowImages = (ctx: DshContext): Localized =>
  ctx.get('settings')?.get ? inFile(join(dshHome(ctx), 'settings.yaml')) : IN_PAGE
