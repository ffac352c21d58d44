import { createSignal, type Signal } from '../../core/runtime/signal.ts'
import type { Host, HostUser } from '../../host/index.ts'
import { sharedService, type ServiceUser } from '../shared.ts'
import { trackTasks, type EndedTask, type TaskTracker } from './tracker.ts'

export interface Tasks extends Pick<TaskTracker, 'running'> {
  ended: Signal<[EndedTask]>
  /** A session may have begun or ceased to have a task. */
  changed: Signal<[sessionId: string]>
}

export const createTasks = (
  connectHost: (user: HostUser) => Promise<Host>,
): ((user: ServiceUser) => Promise<Tasks>) =>
  sharedService(async (self) => {
    const host = await connectHost({ ...self, name: 'tasks' })
    const [ended, changed] = [createSignal<[EndedTask]>(), createSignal<[string]>()]
    const { hear, running } = trackTasks({
      after: self.scope.after,
      topOf: host.sessions.topOf,
      onEnd: ended.emit,
      onChange: changed.emit,
    })
    host.onEvent(hear)
    return { running, ended, changed }
  })
