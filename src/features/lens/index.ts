import { languageFor, requiredQuery } from '../../core/http/request.ts'
import type { Feature } from '../feature.ts'
import type { LensReply } from './contract.ts'
import { createViewRedactor } from './redaction.ts'
import { lensSettings } from './settings.ts'
import { trackTurns } from './tracker.ts'
import { viewOf } from './view.ts'

export const lens: Feature<typeof lensSettings> = {
  name: 'lens',
  title: { en: 'Lens', zh: '任务透镜' },
  summary: {
    en: 'A panel above the composer says what the agent is doing, and how far along it is.',
    zh: '在输入框上方用一块面板说明智能体正在做什么、进展到哪一步。',
  },
  settings: lensSettings,

  start({ host, settings, onSettings, serve, announce, hasListeners }) {
    const { turnOf, subagentsOf } = trackTurns(host, announce, hasListeners)
    const redactView = createViewRedactor()
    onSettings(() => announce())

    serve((routes) => {
      routes.get('/', async (c) => {
        const session = requiredQuery(c, 'session')
        const turn = await turnOf(session)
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
