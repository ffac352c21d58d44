import { within } from '../../core/runtime/scope.ts'
import type { Feature } from '../feature.ts'
import { defineRoutes } from './routes.ts'
import { notifySettings } from './settings.ts'
import { trackTasks, type Occurrence } from './tasks.ts'
import { notifyUserTool } from './tool.ts'
import { alertFor, nameOf } from './wording.ts'

const COUNT_MAX_MS = 1000

export const notify: Feature<typeof notifySettings> = {
  name: 'notify',
  title: { en: 'Notify', zh: '提醒' },
  summary: {
    en: 'Tells you when a task is done, has failed or needs you, unless you are watching it.',
    zh: '任务完成、出错或需要你处理时提醒你；你正在看该会话时不会打扰。',
  },
  settings: notifySettings,

  async start(context) {
    const { scope, host, services, language, settings, onSettings, serve } = context
    const { topOf, title, info } = host.sessions
    const { tabs, dispatcher } = services.useAlerts(context)
    onSettings(dispatcher.applySettings)

    async function onAlert(occurrence: Occurrence): Promise<void> {
      const { sessionId: id, durationMs } = occurrence
      const name = nameOf(id, await title(id), (await info(id))?.workspace)
      const counting =
        occurrence.startedAt !== undefined && context.peer('review')?.countSince(id, occurrence.startedAt)
      const changedFiles = counting ? await within(COUNT_MAX_MS, counting) : 0
      const remarks = (occurrence.event === 'done' && (await context.peer('lens')?.resultOf(id))) || []
      const alert = await alertFor(occurrence, name, language(), changedFiles, remarks)
      if (!scope.closed) await dispatcher.send(alert, durationMs)
    }

    host.onEvent(trackTasks({ after: scope.after, topOf, onAlert }))
    serve((routes) => defineRoutes(routes, tabs, dispatcher, () => settings().webhooks))
    await host.addTool(notifyUserTool(dispatcher, topOf))
  },
}
