import { messageOf, reasonOf, Refusal } from '../../core/runtime/errors.ts'
import { within, type Scope } from '../../core/runtime/scope.ts'
import { clip, oneLine } from '../../core/text/format.ts'
import { countOf, type Language, type Localized } from '../../core/text/language.ts'
import type { Host, TurnResult } from '../../host/index.ts'
import type { BridgeSettings } from './settings.ts'
import { bubblesOf } from './speakable.ts'
import type { Unanswered } from './unanswered.ts'
import type { Voice } from './voice.ts'

const QUEUED_MAX = 10
/** The pet's box gives up after 60 seconds. It takes one message at a time, so a second one has to fit in too. */
const HOLD_MS = 25_000
const EXIT_MS = 3000

const HOLDING = { en: "I'm on it, and will tell you when I'm done.", zh: '我在处理了，好了就告诉你。' }
const LEFT_RUNNING = {
  en: 'The connection has changed. The answer will be in the earlier session.',
  zh: '连接已更改，回答会留在原来的会话里。',
}
const TAKEN_BACK = {
  en: 'The connection has changed, so I took your message back.',
  zh: '连接已更改，我把你的消息撤回了。',
}
const NOTHING_SAID = { en: 'Done, with nothing to say.', zh: '做完了，没有要说的。' }

export interface Chat {
  /** Delivers it and has the answer spoken. Resolves to the answer as written, or rejects with a Refusal, which is spoken too. */
  send: (text: string) => Promise<string>
  /** The same for the pet, which shows the line that this returns. */
  answerPet: (text: string) => Promise<string>
  /** Says these now. A message of the pet's that is being held gets the first as its answer, which frees the pet's box. */
  interrupt: (bubbles: string[]) => void
  queued: () => number
  /** Withdraws the messages that still wait for a session. */
  withdrawAll: () => void
  /** Withdraws what a restart left waiting, and says which messages never arrived. */
  recover: () => Promise<void>
}

interface ChatOptions {
  scope: Scope
  conversation: Pick<Host['conversation'], 'say' | 'newId' | 'takeBack'>
  unanswered: Unanswered
  voice: Voice
  session: () => Promise<string>
  settings: () => BridgeSettings
  language: () => Language
  onChange: () => void
}

function failureOf({ outcome, error = '' }: TurnResult, waitSec: number): Localized | undefined {
  if (outcome === 'withdrawn')
    return {
      en: `The session stayed busy for ${countOf(waitSec, 'second')}, so I took your message back.`,
      zh: `会话忙了 ${waitSec} 秒还没空，我把你的消息撤回了。`,
    }
  if (outcome === 'stopped') return { en: 'That was stopped.', zh: '这次被停止了。' }
  const cause = messageOf(error)
  return outcome === 'failed' ? { en: `That failed: ${cause}`, zh: `这次失败了：${cause}` } : undefined
}

export function createChat(options: ChatOptions): Chat {
  const { scope, conversation, unanswered, voice, session, settings, language, onChange } = options
  let queued = 0
  let withdrawal = new AbortController()
  /** An answer cuts short what was being said before its question, and never a later answer. */
  let [asked, askedAtLastAnswer] = [0, 0]

  let holding: ((bubbles: string[]) => void) | undefined

  async function deliver(text: string): Promise<string> {
    if (queued >= QUEUED_MAX)
      throw new Refusal(
        { en: 'Too many messages are waiting already.', zh: '等待中的消息太多了。' },
        409,
        'busy',
      )
    const [id, { waitSec }, { signal }] = [conversation.newId(), settings(), withdrawal]
    let mayBeLost = false
    queued++
    onChange()
    try {
      const message = { id, text, session: await session() }
      unanswered.add(message)
      const result = await conversation.say(message, { waitMs: waitSec * 1000, signal })
      mayBeLost = !result.hasStarted
      if (signal.aborted || scope.closed)
        throw new Refusal(result.hasStarted ? LEFT_RUNNING : TAKEN_BACK, 409, 'session-changed')
      const failure = failureOf(result, waitSec)
      if (failure) throw new Refusal(failure, 409, result.outcome === 'withdrawn' ? 'busy' : 'turn-failed')
      return result.text
    } finally {
      queued--
      // As dsh exits, no one is left to hear of it, so the next start says it.
      if (mayBeLost) scope.after(EXIT_MS, () => unanswered.remove(id))
      else scope.run(() => unanswered.remove(id))
      onChange()
    }
  }

  async function bubblesFor(answer: Promise<string>): Promise<string[]> {
    const text = await answer.catch((error: unknown) => {
      if (!(error instanceof Refusal)) scope.fail(error)
      return reasonOf(error)[language()]
    })
    const bubbles = await bubblesOf(text, language())
    return bubbles.length > 0 ? bubbles : [NOTHING_SAID[language()]]
  }

  function speak(number: number, bubbles: string[]): void {
    if (number > askedAtLastAnswer) voice.answer(bubbles)
    else voice.add(bubbles)
    askedAtLastAnswer = asked
  }

  return {
    queued: () => queued,
    interrupt: (bubbles) => (holding ? holding(bubbles) : voice.answer(bubbles)),
    withdrawAll() {
      withdrawal.abort()
      withdrawal = new AbortController()
    },
    async recover() {
      for (const { id, session: target, text } of unanswered.leftovers()) {
        const shown = clip(oneLine(text), 120)
        const lost = {
          en: `dsh or the bridge stopped before this was delivered: “${shown}”`,
          zh: `这条消息还没送达，dsh 或桥接就停止了：“${shown}”`,
        }
        if (await conversation.takeBack(target, id)) voice.add([lost[language()]])
        unanswered.remove(id)
      }
    },
    send(text) {
      const [number, answer] = [++asked, deliver(text)]
      scope.run(async () => speak(number, await bubblesFor(answer)))
      return answer
    },
    async answerPet(text) {
      const [number, late] = [++asked, bubblesFor(deliver(text))]
      const interruption = Promise.withResolvers<string[]>()
      holding = interruption.resolve
      let isAnswered = false
      const answered = late.finally(() => (isAnswered = true))
      const bubbles = await within(
        queued > 1 ? HOLD_MS / 5 : HOLD_MS,
        Promise.race([answered, interruption.promise]),
      )
      holding = undefined
      if (isAnswered) askedAtLastAnswer = asked
      else scope.run(async () => speak(number, await late))
      if (!bubbles) return HOLDING[language()]
      voice.answer(bubbles, true)
      return bubbles[0] ?? ''
    },
  }
}
