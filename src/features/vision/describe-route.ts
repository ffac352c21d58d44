// What the command line's `vision` calls.

import * as z from 'zod'
import { checkedBody } from '../../core/http/request.ts'
import type { Routes } from '../../core/http/router.ts'
import { isFullPath } from '../../core/storage/paths.ts'
import { narrowed, reachOf, type Reach } from './confinement.ts'
import type { Describer } from './describe.ts'
import { PRESETS, type Preset } from './question.ts'
import type { VisionSettings } from './settings.ts'

const folder = z.string().refine(isFullPath)

const Description = z.strictObject({
  paths: z.array(z.string()).min(1),
  /** It stands where a session's workspace would. */
  folder,
  extraRoots: z.array(folder).default([]),
  roots: z.array(folder).default([]),
  prompt: z.string().optional(),
  preset: z.enum(Object.keys(PRESETS) as Preset[]).optional(),
  pages: z.string().optional(),
  frames: z.int().optional(),
  at: z.string().optional(),
  region: z.string().optional(),
  model: z.string().max(300).optional(),
  maxSide: z.int().min(1).optional(),
  maxChars: z.int().min(1).optional(),
  timeoutSec: z.number().positive().max(540).optional(),
  retries: z.int().min(0).max(10).optional(),
  useCache: z.boolean().default(true),
})

export type Description = z.output<typeof Description>

/** The caller's own roots can narrow those that the settings pin, and never widen them. */
export function reachFor(
  pinned: Pick<VisionSettings, 'roots' | 'extraRoots'>,
  { folder: workspace, roots, extraRoots }: Description,
): Reach {
  const own = reachOf({ roots, extraRoots: [...pinned.extraRoots, ...extraRoots] }, workspace, [])
  if (pinned.roots.length === 0) return own
  const allowed = reachOf(pinned, workspace, [])
  return roots.length === 0 ? allowed : narrowed(allowed, own)
}

export function defineDescribeRoute(
  routes: Routes,
  describer: Describer,
  settings: () => VisionSettings,
): void {
  routes.post('/describe', async (c) => {
    const asked = await checkedBody(c, Description)
    const result = await describer.describe(asked, {
      via: 'command',
      reach: reachFor(settings(), asked),
      signal: c.req.raw.signal,
      overrides: asked,
    })
    const files = asked.paths.map((path, index) => ({ path, about: result.abouts[index] }))
    return c.json({ ok: true, text: result.text, model: result.model, files, cached: result.isCached })
  })
}
