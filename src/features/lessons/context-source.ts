import { within } from '../../core/runtime/scope.ts'
import { countOf, type Language, type Localized } from '../../core/text/language.ts'
import type { ContextSource, Host, Occasion } from '../../host/index.ts'
import type { DeliveryKind, Deliveries } from './deliveries.ts'
import { projectOf, type Observer } from './observer.ts'
import { bestOf, type Budget } from './selection.ts'
import type { LessonStore, Lesson } from './store.ts'
import { lineFor } from './wording.ts'

/** Less than a step waits for us, so that a slow moment cannot cost a session its brief. */
const CATCH_UP_MS = 300
const SESSIONS_REMEMBERED = 1000

const LEADS: Record<DeliveryKind, string> = {
  brief:
    'These calls failed in earlier sessions in this project. Where a fix is known, it is given. Things may have changed since.',
  hint: 'A call has just failed in a way that it did before in this project. This is what helped then.',
}

const summaryOf = (kind: DeliveryKind, count: number): Localized =>
  kind === 'brief'
    ? {
        en: `${countOf(count, 'lesson')} from earlier work in this project`,
        zh: `这个项目之前积累的 ${count} 条经验`,
      }
    : { en: 'This failed before: what fixed it', zh: '这个错误以前出现过：当时的解决办法' }

interface SourceOptions {
  lessonStore: LessonStore
  deliveries: Deliveries
  sessions: Host['sessions']
  settings: () => Budget & { withFirstPrompt: boolean }
  language: () => Language
  observer: Pick<Observer, 'caughtUp' | 'isCaughtUp'>
  onShown: () => void
}

/** Gives a new session its project's best lessons, and a session that repeats a failure the fix for it. */
export function createLessonSource({
  lessonStore,
  deliveries,
  sessions,
  settings,
  language,
  observer,
  onShown,
}: SourceOptions): ContextSource {
  /** Spares a long session the reading of its log at every prompt. */
  const begun = new Set<string>()

  function isNew(id: string): boolean {
    if (begun.has(id) || deliveries.wasBriefed(id)) return false
    if (!sessions.liveHistory(id)?.some(({ type }) => type === 'prompt')) return true
    if (begun.size >= SESSIONS_REMEMBERED) begun.clear()
    begun.add(id)
    return false
  }

  function choose({ session, kind }: Occasion): { kind: DeliveryKind; lessons: Lesson[] } | undefined {
    const due = deliveries.due(session.id)
    const mayBrief = kind === 'prompt' && settings().withFirstPrompt
    const project = (due.length > 0 || mayBrief) && projectOf(session)
    const all = project ? lessonStore.of(project) : []
    const isBrief = mayBrief && all.length > 0 && isNew(session.id)
    const lessons = bestOf(isBrief ? all : all.filter(({ id }) => due.includes(id)), settings())
    return lessons.length > 0 ? { kind: isBrief ? 'brief' : 'hint', lessons } : undefined
  }

  return {
    prepare(occasion) {
      const hasAny = (): boolean => choose(occasion) !== undefined
      return observer.isCaughtUp() ? hasAny() : within(CATCH_UP_MS, observer.caughtUp()).then(hasAny)
    },
    take(occasion, messageId) {
      const chosen = choose(occasion)
      if (!chosen) return undefined
      const { kind, lessons } = chosen
      deliveries.take(
        occasion.session.id,
        lessons.map(({ id }) => id),
        kind,
        messageId,
      )
      return {
        summary: summaryOf(kind, lessons.length)[language()],
        lead: LEADS[kind],
        data: lessons.map((lesson) => lineFor(lesson, true)).join('\n'),
      }
    },
    settle(messageId, logged) {
      deliveries.settle(messageId, logged)
      onShown()
    },
  }
}
