import type { Alerts } from './alerts/index.ts'
import type { Documents } from './documents/index.ts'
import type { Presence } from './presence/index.ts'
import type { Requests } from './requests/index.ts'
import type { ServiceUser } from './shared.ts'
import type { Tasks } from './tasks/index.ts'
import type { UseWorkspace } from './workspace/index.ts'

/** What several features share. */
export interface Services {
  presence: Presence
  useWorkspace: UseWorkspace
  useDocuments: (user: ServiceUser) => Documents
  useAlerts: (user: ServiceUser) => Alerts
  useRequests: (user: ServiceUser) => Promise<Requests>
  useTasks: (user: ServiceUser) => Promise<Tasks>
}
