import { languageFor, requiredQuery } from '../../core/http/request.ts'
import { within } from '../../core/runtime/scope.ts'
import type { Language } from '../../core/text/language.ts'
import type { Feature } from '../feature.ts'
import type { TurnChanges } from '../offers.ts'
import type { LensReply, LensView } from './contract.ts'
import { withRecordedFiles } from './recorded-files.ts'
import { createViewRedactor } from './redaction.ts'
import { remarksOn } from './result.ts'
import { lensSettings } from './settings.ts'
import { trackTurns } from './tracker.ts'
import type { Turn } from './turn.ts'
import { viewOf, withSubagents } from './view.ts'

const CHANGES_MAX_MS = 50

export const lens: Feature<typeof lensSettings> = {
  name: 'lens',
  title: { en: 'Show progress', zh: '显示任务进度' },
  summary: {
    en: 'A panel above the composer says what the agent is doing, and how far along it is.',
    zh: '在输入框上方用一块面板说明智能体正在做什么、进展到哪一步。',
  },
  settings: lensSettings,

  start({ scope, host, settings, onSettings, serve, announce, hasListeners, offer, peer }) {
    const { turnOf, subagentsOf } = trackTurns(host, announce, hasListeners)
    const redactView = createViewRedactor()
    onSettings(() => announce())

    /** The panel does not wait for a thread that is busy. It is drawn again when the answer comes. */
    async function changesIn(session: string, turn: number): Promise<TurnChanges | undefined> {
      const asking = peer('review')?.changesIn(session, turn)
      const answer =
        asking &&
        (await within(
          CHANGES_MAX_MS,
          asking.then((changes) => ({ changes })),
        ))
      if (asking && !answer) scope.run(() => asking.then(() => announce(session)))
      return answer?.changes
    }

    function redactedView(session: string, turn: Turn | undefined, language: Language): Promise<LensView> {
      const options = { ...settings(), language, now: Date.now(), subagents: subagentsOf(session) }
      return redactView(viewOf(turn, options))
    }

    offer('lens', {
      async doingOf(session, language) {
        const { doing, result } = await redactedView(session, await turnOf(session), language)
        return result ? '' : doing
      },
      async resultOf(session) {
        const latest = await turnOf(session)
        // The alert of one task can be set off by the next one's request.
        const turn = latest?.opening?.before ?? latest
        return turn?.ended ? remarksOn(withSubagents(turn, subagentsOf(session))) : []
      },
    })

    serve((routes) => {
      routes.get('/', async (c) => {
        const session = requiredQuery(c, 'session')
        const asked = await turnOf(session)
        const changes = asked && (await changesIn(session, asked.number))
        const task = await turnOf(session)
        const turn = withRecordedFiles(task, task?.number === asked?.number ? changes : undefined)
        const { enabled: _enabled, keepDoneMs: _keep, silentAfterSec: _silent, ...look } = settings()
        const view = await redactedView(session, turn, languageFor(c))
        return c.json({ ok: true, ...({ ...view, look } satisfies LensReply) })
      })
    })
  },
}
