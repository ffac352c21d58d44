import { redact } from '../../core/secrets/redact.ts'
import type { MaskOptions } from '../../core/secrets/secret-patterns.ts'
import { clip } from '../../core/text/format.ts'
import type { Ask, Question } from '../../host/index.ts'
import type { ShownAsk, ShownQuestion } from './contract.ts'

const TEXT_MAX_CHARS = 20_000
/** Enough beyond what is shown to recognise a secret that begins inside it. */
const READ_CHARS = TEXT_MAX_CHARS + 8000

/** These can hide or reorder what stands around them. An emoji's joiner or variation selector does neither. */
const INVISIBLE =
  /[^\P{Cc}\n\t]|(?!\u200d\p{Extended_Pictographic}|(?<=\p{Extended_Pictographic})[\ufe0e\ufe0f]|\ufe0f\u20e3)[\p{Cf}\p{Zl}\p{Zp}\p{Cs}\p{Default_Ignorable_Code_Point}]/gu

const escaped = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`

/** What may be shown of a request, and whether that is all of it. */
export async function shownOf(ask: Ask): Promise<ShownAsk> {
  let isWhole = true

  async function show(raw: string, options?: MaskOptions): Promise<string> {
    const text = raw.replaceAll('\r\n', '\n')
    const shown = clip(
      (await redact(text.slice(0, READ_CHARS), options)).replace(INVISIBLE, escaped),
      TEXT_MAX_CHARS,
    )
    isWhole &&= shown === text
    return shown
  }

  async function showQuestion({
    question,
    detail,
    options,
    grantedBy,
    ...rest
  }: Question): Promise<ShownQuestion> {
    const shown: ShownQuestion['options'] = []
    for (const option of options) {
      const label = await show(option.label)
      // An answer names its option by the label, and masking can make two alike.
      const isTaken = shown.some((each) => each.label === label)
      shown.push({
        label: isTaken ? `${label} (${shown.length + 1})` : label,
        description: await show(option.description),
      })
    }
    return {
      ...rest,
      question: await show(question),
      detail: await show(detail),
      options: shown,
      grantedBy: shown[options.findIndex(({ label }) => label === grantedBy)]?.label,
    }
  }

  if (ask.kind === 'question') {
    const questions = await Promise.all(ask.questions.map(showQuestion))
    return { kind: 'question', questions, isWhole }
  }
  const [tool, command, en, zh] = await Promise.all([
    show(ask.tool),
    show(ask.call ?? '', { isCommand: true }),
    show(ask.reason.en),
    show(ask.reason.zh),
  ])
  return { kind: 'approval', tool, command, reason: { en, zh }, isWhole: isWhole && ask.call !== undefined }
}
