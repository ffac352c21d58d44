// Finds a standing rule in what a person has typed.

import { oneLine } from '../../core/text/format.ts'

/** A pasted log or file is not the person's own words, and a rule is short. */
const [READ_CHARS, RULE_CHARS] = [2000, 200]
const NOT_PROSE = /```[^]*?(?:```|(?![^]))|^[ \t]*>.*$/gm
const SENTENCE = /(?:[^.!?。！？;；\n]|[.!?](?=[^\s.!?]))+[.!?。！？]*/g

const ENGLISH = [
  /(?:(?:you|we) (?:should |must )?|make sure (?:to|you) )?(?:always|never)(?! (?:mind|have|had|has|been|got|gets?|seen|heard|knew|thought|said|says?|do this|forget|seem|see|the|a|an|in|on|at|when|[a-z]+(?<!e)ed|[a-z]+[^s\s]s|[a-z]{3,}ing)\b) [a-z]/,
  /(?:from now on|from here on|going forward|in (?:the )?future|for future reference|as a rule)\b,? (?!(?:we|I|it) (?:might|may|could|would|will need))/,
  /(?:remember (?:that|to always|:)|remember:|(?:do not|don['’]t) ever) /,
  /(?!(?:it|this|that|I|why|what|how)\b)[^,]{4,80} (?:from now on|going forward)[.!]*$/,
  /remember to .{3,80} (?:before|after|whenever|every time) |in this (?:repo|repository|project|codebase),? we (?:use|only|do not|don['’]t) /,
  /use [\w.-]+, not [\w.-]+[.!]*$/,
]
const CHINESE = [
  /(?:你|我们|这个项目|本项目|项目里)?(?:以后|今后|往后|从现在起|从现在开始|从今往后)[，,]?(?!再说|再[看做弄改]|有空|可能|也许|会)[^，,]{0,16}?(?:都|一律|请|不要|别|不许|不准|禁止|要|统一|必须|记得|只|用|先)/,
  /[^，,]{0,12}?(?:一律|(?:始终|永远|总是)(?:都|要)?(?:使用|用|不要|别|先|保持))/,
  /记住[：:，,]|每次[^，,]{1,16}都(?:要|必须|得|先)|(?:不要|别)用[^，,]{1,20}[，,] ?(?:要|改)?用/,
]
const LEAD_IN = String.raw`(?:(?:and|also|but|so|oh|btw|please|ok),? |另外|还有|对了|请)*`
/** It begins a clause: "it always fails" and "安装以后都报错" state no rule. */
const RULE = new RegExp(
  String.raw`(?<=^|[,，:：—] ?| and | but )${LEAD_IN}(?<rule>(?:${[...ENGLISH, ...CHINESE].map(({ source }) => source).join('|')}).*)`,
  'i',
)
const FOR_NOW = /\b(?:this (?:task|time|session|once)|for now|today)\b|这一?次|本次|暂时|今天/i
const TAKEN_BACK = /^(?:no,? wait|wait,? no|actually,? no|scratch that|不对|算了)/i
/** What follows a rule in the same sentence may be today's work. */
const NEXT_REQUEST = /[，,] ?(?:(?:and |but )?(?:now|first) |先帮|帮我|请帮|现在|顺便).*/i
const QUESTION = /[?？]$|[吗呢][。！]*$|为什么|怎么/

export function statedRuleIn(message: string): string | undefined {
  const sentences = message.slice(0, READ_CHARS).replace(NOT_PROSE, '\n').match(SENTENCE) ?? []
  return sentences
    .map(oneLine)
    .filter(
      (sentence, index, all) =>
        !QUESTION.test(sentence) &&
        sentence.length <= 2 * RULE_CHARS &&
        !TAKEN_BACK.test(all[index + 1] ?? ''),
    )
    .map((sentence) => {
      const found = RULE.exec(sentence)
      // "In this repo, always use pnpm" and "For tests, never mock" need their first words.
      return found && /^(?:in|for|when|with|if)\b|^在|时[，,]/i.test(sentence.slice(0, found.index))
        ? sentence
        : found?.groups?.rule?.replace(NEXT_REQUEST, '')
    })
    .find((rule) => rule && rule.length <= RULE_CHARS && !FOR_NOW.test(rule))
}
