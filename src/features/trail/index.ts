import { Refusal } from '../../core/runtime/errors.ts'
import type { Feature } from '../feature.ts'
import { TRAIL_MIGRATIONS } from './bindings.ts'
import { standbyCommand, trailCommand } from './command.ts'
import { connectTrail, WAS_OFF } from './connection.ts'
import { createTrailSource } from './context-source.ts'
import { defineRoutes } from './routes.ts'
import { startSending } from './sending.ts'
import { bindNewSessions, followSessions, unbindClosedSessions } from './sessions.ts'
import { trailSettings } from './settings.ts'

export const trail: Feature<typeof trailSettings> = {
  name: 'trail',
  title: { en: 'Share my edits', zh: '同步我的改动' },
  summary: {
    en: 'What you change reaches the agent as a diff, with your next message. To begin, click the chip above the composer or send /trail bind.',
    zh: '你的改动会以差异的形式随下一条消息告知智能体。点击输入框上方的按钮，或发送 /trail bind 即可开始。',
  },
  settings: trailSettings,
  migrations: TRAIL_MIGRATIONS,
  tokenRoutes: ['/flush'],

  async start(context) {
    const { scope, host, store, announce } = context
    if (!store.file && store.problem) throw new Refusal(store.problem)
    const connection = connectTrail(context)
    connection.changed.listen(scope, () => announce())
    await connection.refresh()
    context.onSettings(connection.refresh)

    followSessions(context, connection)
    bindNewSessions(context, connection)
    unbindClosedSessions(context, connection)
    const flush = startSending(context, connection, host.addContext(createTrailSource(context, connection)))
    await host.addCommand(trailCommand(context, connection, flush))
    context.serve((routes) => defineRoutes(routes, context, connection, flush))
  },

  async standBy(context) {
    await context.host.addCommand(standbyCommand(context))
    if (!context.settings().enabled) context.store.remember(WAS_OFF, true)
  },
}
