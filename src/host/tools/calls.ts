import { resolve } from 'node:path'
import type { DshContext, DshToolCall } from '../versions/dsh.ts'
import { folderOf } from '../versions/sessions.ts'

/** Two sessions can be given the same call id by their models. */
export const idOf = (call: DshToolCall): string => `${call.agent?.session.header.id} ${call.callId}`

/** A path in a call's arguments is relative to the folder that its session is in. */
export const absolute = (ctx: DshContext, { agent }: DshToolCall, path: string): string =>
  resolve((agent && folderOf(ctx, agent.session)) ?? '.', path)
