import { within } from '../../core/runtime/scope.ts'
import type { Language } from '../../core/text/language.ts'
import type { ContextSource, Host, Occasion } from '../../host/index.ts'
import type { DeliveryKind, Deliveries } from './deliveries.ts'
import { projectOf, type Observer } from './observer.ts'
import { countsOf, RULE_MARK } from './phrases.ts'
import { bestOf, isRule, isWorthAHint, type Budget } from './selection.ts'
import type { Lesson } from './store.ts'
import { lineFor } from './wording.ts'

/** Less than a step waits for us, so that a slow moment cannot cost a session its brief. */
const CATCH_UP_MS = 300
const SESSIONS_REMEMBERED = 1000

const LEADS: Record<DeliveryKind, string> = {
  rule: `The text after each "${RULE_MARK.slice(2, -1)}" is the user's own words: a standing rule for this project, to be followed. Of two that conflict, the later one holds.`,
  brief:
    'These calls failed in earlier sessions. Where a fix is known, it is given. Things may have changed since.',
  hint: 'A call has just failed in a way that it did before. This is what helped then.',
}

const HINT_SUMMARY = { en: 'This failed before: what fixed it', zh: '这个错误以前出现过：当时的解决办法' }

interface SourceOptions {
  lessonsFor: (project: string) => Lesson[]
  deliveries: Deliveries
  host: Pick<Host, 'sessions' | 'onEvent'>
  settings: () => Budget & { withFirstPrompt: boolean }
  language: () => Language
  observer: Pick<Observer, 'caughtUp' | 'isCaughtUp'>
  onShown: () => void
}

/** Gives a session the person's rules, a new one its project's best lessons, and one that repeats a failure the fix. */
export function createLessonSource({
  lessonsFor,
  deliveries,
  host,
  settings,
  language,
  observer,
  onShown,
}: SourceOptions): ContextSource {
  /** Spares a long session the reading of its log at every prompt. */
  const begun = new Set<string>()
  /** The sessions whose turn has yet to reach the model. Not every turn has a prompt: the hotkey starts one too. */
  const opening = new Set<string>()
  host.onEvent(({ id }, { type }) => {
    if (type === 'turn-started') opening.add(id)
    else if (type === 'reply' || type === 'turn-ended') opening.delete(id)
  })

  function isNew(id: string): boolean {
    if (begun.has(id) || deliveries.wasBriefed(id)) return false
    if (!host.sessions.liveHistory(id)?.some(({ type }) => type === 'reply')) return true
    if (begun.size >= SESSIONS_REMEMBERED) begun.clear()
    begun.add(id)
    return false
  }

  function choose({ session, kind }: Occasion): [DeliveryKind, Lesson[]][] {
    const due = deliveries.due(session.id)
    const isOpening = kind === 'prompt' || opening.has(session.id)
    const project = (due.length > 0 || isOpening) && projectOf(session)
    const all = project ? lessonsFor(project) : []
    if (all.length === 0) return []
    const told = deliveries.rulesTold(session.id)
    const chosen: [DeliveryKind, Lesson[]][] = [
      ['rule', all.filter((lesson) => isOpening && isRule(lesson) && !told.includes(lesson.id)).toReversed()],
      isOpening && settings().withFirstPrompt && isNew(session.id)
        ? ['brief', bestOf(all, settings())]
        : [
            'hint',
            bestOf(
              all.filter(({ id }) => due.includes(id)),
              settings(),
              isWorthAHint,
            ),
          ],
    ]
    return chosen.filter(([, lessons]) => lessons.length > 0)
  }

  return {
    prepare(occasion) {
      const hasAny = (): boolean => choose(occasion).length > 0
      return observer.isCaughtUp() ? hasAny() : within(CATCH_UP_MS, observer.caughtUp()).then(hasAny)
    },
    take(occasion, messageId) {
      const chosen = choose(occasion)
      if (chosen.length === 0) return undefined
      for (const [kind, lessons] of chosen)
        deliveries.take(
          occasion.session.id,
          lessons.map(({ id }) => id),
          kind,
          messageId,
        )
      const all = chosen.flatMap(([, lessons]) => lessons)
      const rules = all.filter(isRule).length
      return {
        summary: (chosen[0]?.[0] === 'hint' ? HINT_SUMMARY : countsOf(rules, all.length - rules))[language()],
        lead: chosen.map(([kind]) => LEADS[kind]).join(' '),
        data: all.map((lesson) => lineFor(lesson, true)).join('\n'),
        quotesUser: rules > 0,
      }
    },
    settle(messageId, logged) {
      deliveries.settle(messageId, logged)
      onShown()
    },
  }
}
