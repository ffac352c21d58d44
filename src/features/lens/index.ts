import { languageFor, requiredQuery } from '../../core/http/request.ts'
import { within } from '../../core/runtime/scope.ts'
import type { Feature } from '../feature.ts'
import type { TurnChanges } from '../offers.ts'
import type { LensReply } from './contract.ts'
import { withRecordedFiles } from './recorded-files.ts'
import { createViewRedactor } from './redaction.ts'
import { lensSettings } from './settings.ts'
import { trackTurns } from './tracker.ts'
import { viewOf } from './view.ts'

const CHANGES_MAX_MS = 50

export const lens: Feature<typeof lensSettings> = {
  name: 'lens',
  title: { en: 'Lens', zh: '任务透镜' },
  summary: {
    en: 'A panel above the composer says what the agent is doing, and how far along it is.',
    zh: '在输入框上方用一块面板说明智能体正在做什么、进展到哪一步。',
  },
  settings: lensSettings,

  start({ scope, host, settings, onSettings, serve, announce, hasListeners, peer }) {
    const { turnOf, subagentsOf } = trackTurns(host, announce, hasListeners)
    const redactView = createViewRedactor()
    onSettings(() => announce())

    /** The panel does not wait for a thread that is busy. It is drawn again when the answer comes. */
    async function changesIn(session: string): Promise<TurnChanges | undefined> {
      const asking = peer('review')?.changesIn(session)
      const answer =
        asking &&
        (await within(
          CHANGES_MAX_MS,
          asking.then((changes) => ({ changes })),
        ))
      if (asking && !answer) scope.run(() => asking.then(() => announce(session)))
      return answer?.changes
    }

    serve((routes) => {
      routes.get('/', async (c) => {
        const session = requiredQuery(c, 'session')
        const changes = await changesIn(session)
        const turn = withRecordedFiles(await turnOf(session), changes)
        const { enabled: _enabled, keepDoneMs, silentAfterSec, ...look } = settings()
        const view = viewOf(turn, {
          language: languageFor(c),
          now: Date.now(),
          keepDoneMs,
          silentAfterSec,
          subagents: subagentsOf(session),
        })
        return c.json({ ok: true, ...({ ...(await redactView(view)), look } satisfies LensReply) })
      })
    })
  },
}
