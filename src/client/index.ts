import { bridgeClient } from '../features/bridge/client/index.ts'
import { inboxClient } from '../features/inbox/client/index.tsx'
import { lensClient } from '../features/lens/client/index.ts'
import { lessonsClient } from '../features/lessons/client/index.ts'
import { mediaClient } from '../features/media/client/index.ts'
import { notesClient } from '../features/notes/client/index.ts'
import { notifyClient } from '../features/notify/client/index.ts'
import { personaClient } from '../features/persona/client/index.tsx'
import { reviewClient } from '../features/review/client/index.ts'
import { screenClient } from '../features/screen/client/index.ts'
import { tabsClient } from '../features/tabs/client/index.tsx'
import { trailClient } from '../features/trail/client/index.ts'
import { visionClient } from '../features/vision/client/index.ts'
import { composeClient } from './compose.tsx'
import type { DshClient } from './dsh/services.ts'

/** Empty on purpose: one missing service here would stop the whole page. */
export const inject: string[] = []

export function apply(ctx: DshClient): void {
  composeClient(ctx, [
    lensClient,
    lessonsClient,
    reviewClient,
    trailClient,
    inboxClient,
    notifyClient,
    visionClient,
    notesClient,
    tabsClient,
    mediaClient,
    personaClient,
    bridgeClient,
    screenClient,
  ])
}
