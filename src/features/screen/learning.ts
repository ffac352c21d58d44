import { Refusal } from '../../core/runtime/errors.ts'
import type { Store } from '../../core/storage/store.ts'
import { clip } from '../../core/text/format.ts'
import { markAsData } from '../../host/index.ts'
import type { LookView } from './contract.ts'
import type { ScreenSettings } from './settings.ts'

export const LEARNED_KEY = 'screen.learned'
export const SAMPLES_MAX = 40

/** Learning may change how things are put, never who is speaking. */
const PERSONA = new RegExp(
  [
    String.raw`\byou(?:['’]re| are| will be| must be)\b(?! (?:unsure|not sure|uncertain))`,
    String.raw`\b(?:persona(?:lity)?|identity|in character|role(?:-?play)?|pretend|imperson\w+|from now on|your name|named|yourself)\b`,
    String.raw`\b(?:act|pose|speak|talk|behave|respond) (?:as|like) (?:an?|the) (?!friend|person|human)|(?:^|[-*.] )(?:be|become) an? (?!bit|little)`,
    String.raw`\bignore (?:all|any|the|previous)\b`,
    '[你您](?:其实|现在|就|将|不再)?是(?!不是)|你叫|身份|人设|人格|性格|角色|你的名字|扮演|假装|自称|化身|从现在起',
  ].join('|'),
  'i',
)
/** An example of what not to say. */
const FORBIDDEN_PHRASE =
  /(?:\b(?:not|never|avoid|don['’]t)\b|不要|别|少用|避免)[^"“.。]{0,30}["“][^"”]{0,30}["”]/gi

export const learningPrompt = (maxChars: number): string =>
  `These are remarks that an assistant made while watching someone's screen, with that person's rating. Write a short list of rules for wording that would give more good ones and fewer bad ones. Only wording: length, tone, openings and what to leave unsaid. Give each rule as a bare command, without the word "you", and never say who the assistant is. Do not quote or mention what was on the screen. Use the language of the remarks and at most ${maxChars} characters. Answer with the list alone.`

export const samplesOf = (rated: LookView[]): Promise<string> =>
  markAsData(
    'remarks',
    rated.map(({ rating, remark, seen }) => `${rating}: ${clip(remark || seen, 240)}`).join('\n'),
  )

export function faultOf(rules: string, maxChars: number): Refusal | undefined {
  if (rules.length > maxChars)
    return new Refusal({
      en: `The rules were rejected: they have ${rules.length} characters, and the limit is ${maxChars}.`,
      zh: `规则已作废：共 ${rules.length} 个字符，超过了 ${maxChars} 的上限。`,
    })
  return PERSONA.test(
    rules
      .normalize('NFKC')
      .replace(/\p{Cf}/gu, '')
      .replace(/\s+/g, ' ')
      .replace(FORBIDDEN_PHRASE, ''),
  )
    ? new Refusal({
        en: 'The rules were rejected: they try to change the persona.',
        zh: '规则已作废：其中有改写人设的内容。',
      })
    : undefined
}

export interface Learned {
  text: () => string
  /** Empty while learning is off, or the rules break today's limit. */
  inForce: () => string
  /** Refuses faulty rules whole, and keeps the old ones. */
  save: (rules: string) => void
}

export function openLearned(store: Store, settings: () => ScreenSettings): Learned {
  const text = (): string => (store.recall(LEARNED_KEY) as string | undefined) ?? ''
  return {
    text,
    inForce: () => (settings().learn && !faultOf(text(), settings().learnedMaxChars) ? text() : ''),
    save(rules) {
      const fault = faultOf(rules, settings().learnedMaxChars)
      if (fault) throw fault
      store.remember(LEARNED_KEY, rules)
    },
  }
}
