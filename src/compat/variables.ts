// mydsh's environment variables.

import { delimiter, resolve } from 'node:path'
import type { SettingValues } from '../core/http/contract.ts'
import { expandPath } from '../core/storage/paths.ts'

const foldersIn = (list = ''): string[] =>
  list.split(delimiter).flatMap((folder) => (folder.trim() ? resolve(expandPath(folder)) : []))

export interface VisionVariables {
  model: string
  extraRoots: string[]
  roots: string[]
}

export const visionVariables = (env: NodeJS.ProcessEnv): VisionVariables => ({
  model: env.MYDSH_VISION_MODEL?.trim() ?? '',
  extraRoots: foldersIn(env.MYDSH_VISION_EXTRA_ROOTS),
  roots: foldersIn(env.MYDSH_VISION_ROOTS),
})

export interface VariableLayer {
  name: string
  values: SettingValues
  /** It lies over the settings file, and not under it. */
  isPinned?: boolean
}

export function variableLayers(env: NodeJS.ProcessEnv): VariableLayer[] {
  const { model, extraRoots, roots } = visionVariables(env)
  return [
    model && { name: 'MYDSH_VISION_MODEL', values: { vision: { model } } },
    extraRoots.length > 0 && { name: 'MYDSH_VISION_EXTRA_ROOTS', values: { vision: { extraRoots } } },
    roots.length > 0 && { name: 'MYDSH_VISION_ROOTS', values: { vision: { roots } }, isPinned: true },
  ].flatMap((layer) => layer || [])
}

/** The name that stands in for dsh's own in the User-Agent. */
export const productName = (env: NodeJS.ProcessEnv): string =>
  env.DSH_UA_ALIAS?.trim() || env.DSH_APP_PRODUCT?.trim() || ''
