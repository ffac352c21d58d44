import { pause } from '../../core/runtime/scope.ts'
import { canShowToast } from '../../desktop/toast/index.ts'
import type { Alert, Answer } from '../../services/alerts/contract.ts'
import { UNANSWERED_MS, type WaitingRequest } from '../../services/requests/index.ts'
import { nameOf } from '../../services/session-names.ts'
import type { EndedTask } from '../../services/tasks/tracker.ts'
import type { Feature } from '../feature.ts'
import { automationAt, isLeftToPet, reportOn } from '../task-report.ts'
import { defineRoutes } from './routes.ts'
import { notifySettings } from './settings.ts'
import { notifyUserTool } from './tool.ts'
import { alertOfEnd, alertOfRequest } from './wording.ts'

const NO_WAY = {
  en: 'Nothing can reach you outside the page. Under Settings, Tandem, Alert me, allow browser notifications and keep a tab open, or add a phone push.',
  zh: '页面之外没有任何途径能提醒你。请在“设置 → Tandem → 提醒我”中允许浏览器通知并保持一个标签页打开，或添加手机推送。',
}

export const notify: Feature<typeof notifySettings> = {
  name: 'notify',
  title: { en: 'Alert me', zh: '提醒我' },
  summary: {
    en: 'Tells you when a task is done, has failed or needs you, unless you are watching it.',
    zh: '任务完成、出错或需要你处理时提醒你；你正在看该会话时不会打扰。',
  },
  settings: notifySettings,

  async start(context) {
    const { scope, host, services, language, settings, onSettings, serve, peer } = context
    const { tabs, dispatcher } = services.useAlerts(context)
    const [tasks, requests] = await Promise.all([services.useTasks(context), services.useRequests(context)])
    onSettings(dispatcher.applySettings)

    async function onEnd(task: EndedTask): Promise<void> {
      const { outcome: event, durationMs, schedules } = task
      if (event === 'stopped') return
      const report = await reportOn(task, context)
      if (scope.closed || isLeftToPet(task, report)) return
      const alert = alertOfEnd({ ...task, event }, report, language())
      await dispatcher.send(alert, { durationMs, isAutomation: schedules.length > 0 })
    }

    async function onRequest(request: WaitingRequest): Promise<void> {
      const { session, since } = request
      const over = AbortSignal.any([request.over, scope.signal])
      const task = tasks.running().find(({ sessionId }) => sessionId === session)
      const durationMs = since - (task?.startedAt ?? since)
      const automation = await automationAt(host, tasks, session)
      await pause(UNANSWERED_MS, over)
      const title = await nameOf(host.sessions, session)
      if (over.aborted) return
      const reword = (): Alert =>
        alertOfRequest(
          request,
          { title, durationMs, automation, withCommand: settings().showCommands },
          language(),
        )
      await dispatcher.send(reword(), {
        durationMs,
        over,
        reword,
        except: () => peer('inbox')?.topicFor(request.ask),
      })
    }

    context.checkSetup(async () => {
      if (settings().webhooks.length > 0 || canShowToast()) return undefined
      const isPermitted = ({ permitted }: Answer): boolean => permitted
      return (await tabs.poll('', isPermitted)).some(isPermitted) ? undefined : NO_WAY
    })
    tasks.ended.listen(scope, onEnd)
    requests.onEach(scope, onRequest)
    serve((routes) => defineRoutes(routes, tabs, dispatcher, () => settings().webhooks))
    await host.addTool(notifyUserTool(dispatcher, host.sessions.topOf))
  },
}
