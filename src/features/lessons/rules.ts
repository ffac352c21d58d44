// What the routes and `/remember` can do with the person's own rules.

import { keepRecent } from '../../core/runtime/lru.ts'
import { reasonOf, Refusal } from '../../core/runtime/errors.ts'
import { redact } from '../../core/secrets/redact.ts'
import { oneLine } from '../../core/text/format.ts'
import { checkedLength } from '../../core/text/typed.ts'
import type { Host } from '../../host/index.ts'
import { addToFile } from './block-files.ts'
import { AGENTS_FILE, RULE_MAX_CHARS } from './contract.ts'
import { projectOf } from './observer.ts'
import { isRule } from './selection.ts'
import { statedRuleIn } from './stated-rule.ts'
import type { Lesson, LessonStore } from './store.ts'

/** All of them fit into one message. */
const RULES_MAX = 30
const SESSIONS_KEPT = 200

export interface Rules {
  /** The latest first. */
  of: (session: string) => Promise<Lesson[]>
  add: (session: string, typed: string) => Promise<Lesson>
  edit: (rule: Lesson, typed: string) => void
  /** dsh gives that file to every session, so the rule leaves our list. */
  moveToFile: (rule: Lesson) => Promise<void>
  offerIn: (session: string) => Promise<string | undefined>
  decline: (session: string) => void
}

function checkedRule(typed: string): string {
  const text = oneLine(typed.replace(/[\u200B\uFEFF]/g, '')).toWellFormed()
  return checkedLength(text, RULE_MAX_CHARS, { en: 'rule', zh: '规则' })
}

interface RuleOptions {
  lessonStore: LessonStore
  host: Pick<Host, 'sessions' | 'onEvent'>
  /** Throws when a rule would be lost at the next restart. */
  needStorage: () => void
  announce: (sessionId?: string) => void
}

export function createRules({ lessonStore, host, needStorage, announce }: RuleOptions): Rules {
  const offers = new Map<string, string>()
  host.onEvent(({ id, subagentOf }, event) => {
    if (event.type !== 'prompt' || subagentOf !== undefined) return
    const [rule, hadOffer] = [statedRuleIn(event.text), offers.delete(id)]
    if (rule) keepRecent(offers, id, rule, SESSIONS_KEPT)
    if (rule || hadOffer) announce(id)
  })

  async function projectIn(session: string): Promise<string> {
    const info = await host.sessions.info(session)
    if (!info) throw new Refusal({ en: 'There is no such session.', zh: '没有这个会话。' }, 404)
    const project = projectOf(info)
    if (project) return project
    throw new Refusal({ en: 'This session has no workspace.', zh: '这个会话没有工作区。' })
  }

  const rulesOf = (project: string): Lesson[] => lessonStore.of(project).filter(isRule)

  function decline(session: string): void {
    offers.delete(session)
    announce(session)
  }

  return {
    decline,
    of: async (session) => rulesOf(await projectIn(session)),
    async add(session, typed) {
      const [text, project] = [checkedRule(typed), await projectIn(session)]
      needStorage()
      if (rulesOf(project).filter(({ failed }) => failed.target !== text).length >= RULES_MAX)
        throw new Refusal(
          {
            en: `A project keeps ${RULES_MAX} rules. Delete one, or move it to ${AGENTS_FILE}.`,
            zh: `每个项目最多保留 ${RULES_MAX} 条规则。请删除一条，或把它移到 ${AGENTS_FILE}。`,
          },
          409,
        )
      if (offers.get(session) === text) offers.delete(session)
      const rule = lessonStore.addRule(project, text)
      announce()
      return rule
    },
    edit: ({ id }, typed) => lessonStore.editRule(id, checkedRule(typed)),
    async moveToFile({ id, project, failed: { target: text } }) {
      const isSecret = (await redact(text)) !== text
      try {
        if (isSecret)
          throw new Refusal({ en: 'The rule seems to hold a secret.', zh: '这条规则似乎含有密钥。' })
        addToFile(project, AGENTS_FILE, `- ${text.replaceAll('<!--', '<! --')}`)
      } catch (error) {
        const { en, zh } = reasonOf(error)
        throw new Refusal(
          { en: `${AGENTS_FILE} was left untouched. ${en}`, zh: `未改动 ${AGENTS_FILE}。${zh}` },
          409,
        )
      }
      lessonStore.remove(id)
      announce()
    },
    async offerIn(session) {
      const offer = offers.get(session)
      const project = offer && (await projectIn(session).catch(() => undefined))
      return project && !rulesOf(project).some(({ failed }) => failed.target === offer) ? offer : undefined
    },
  }
}
