// The entry point of the workspace thread, and the list of the features that have a part in it.

import { workerData } from 'node:worker_threads'
import { serveParent } from '../core/ipc/rpc-server.ts'
import { reviewConsumer } from '../features/review/consumer.ts'
import { trailConsumer } from '../features/trail/consumer.ts'
import { startEngine } from '../services/workspace/engine.ts'
import type { ThreadData, WorkspaceParent } from '../services/workspace/protocol.ts'

serveParent<WorkspaceParent>((scope, parent) =>
  startEngine(scope, workerData as ThreadData, parent, { trail: trailConsumer(), review: reviewConsumer }),
)
