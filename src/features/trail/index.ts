import { Refusal } from '../../core/errors.ts'
import type { Feature } from '../feature.ts'
import { bindForks, followAgents } from './agents.ts'
import { TRAIL_MIGRATIONS } from './bindings.ts'
import { standbyCommand, trailCommand } from './command.ts'
import { defineRoutes } from './routes.ts'
import { startSending } from './sending.ts'
import { trailSettings } from './settings.ts'
import { createTrailSource } from './source.ts'
import { createWatching, WAS_OFF } from './watching.ts'

export const trail: Feature<typeof trailSettings> = {
  name: 'trail',
  title: { en: 'Trail', zh: '改动轨迹' },
  summary: {
    en: 'What you change reaches the agent as a diff, with your next message. To begin, click the chip above the composer or send /trail bind.',
    zh: '你的改动会以差异的形式随下一条消息告知智能体。点击输入框上方的按钮，或发送 /trail bind 即可开始。',
  },
  settings: trailSettings,
  migrations: TRAIL_MIGRATIONS,

  async start(context) {
    const { scope, host, store, announce } = context
    if (!store.file && store.problem) throw new Refusal(store.problem)
    const watching = createWatching(context)
    watching.changed.listen(scope, () => announce())
    await watching.refresh()
    context.onSettings(watching.refresh)

    followAgents(context, watching)
    bindForks(context, watching)
    const flush = startSending(context, watching, host.addContext(createTrailSource(context, watching)))
    await host.addCommand(trailCommand(context, watching, flush))
    context.serve((routes) => defineRoutes(routes, context, watching, flush))
  },

  async standBy(context) {
    await context.host.addCommand(standbyCommand(context))
    if (!context.settings().enabled) context.store.remember(WAS_OFF, true)
  },
}
