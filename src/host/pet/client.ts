// dsh-pet's own routes, on this host's port.

import { requestOwnHost } from '../../core/http/own-host.ts'
import type { Adapter } from '../connection.ts'
import { record, records, string } from '../versions/coerce.ts'
import type { DshContext } from '../versions/dsh.ts'
import { originOf, ownCallHeaders } from '../versions/web-server.ts'

export const PET_PATH = '/dsh-pet-7340'
const ANSWER_MAX_MS = 3000

type Body = Record<string, unknown>

/** Undefined when there is no pet, or it refuses, which it mostly does with a 200. */
export async function askPet(
  ctx: DshContext,
  path: string,
  method = 'GET',
  body?: Body,
): Promise<Body | undefined> {
  const server = ctx.get('webServer')
  if (!server) return undefined
  try {
    const { status, json } = await requestOwnHost(`${originOf(server)}${PET_PATH}${path}`, {
      method,
      maxMs: ANSWER_MAX_MS,
      headers: { ...ownCallHeaders, ...(body && { 'content-type': 'application/json' }) },
      body: body && JSON.stringify(body),
    })
    return json !== undefined && status < 300 && record(json).ok !== false ? record(json) : undefined
  } catch {
    // It does not answer in time.
    return undefined
  }
}

export async function visiblePets(ctx: DshContext): Promise<string[]> {
  return Object.values((await askPet(ctx, '/config')) ?? {})
    .flatMap((entry) => records(record(entry).pets))
    .flatMap(({ id, display }) => (display === 'none' ? [] : string(id)))
}

async function confinementOf(ctx: DshContext): Promise<boolean | undefined> {
  const { pets, confineToScreen } = record((await askPet(ctx, '/config'))?.main)
  return pets ? confineToScreen === true : undefined
}

export type Confining = 'changed' | 'unchanged' | 'no-pet' | 'unsupported' | 'refused'

async function confinePet(ctx: DshContext, confineToScreen: boolean): Promise<Confining> {
  const { pets, confineToScreen: now } = record((await askPet(ctx, '/config'))?.main)
  if (!pets) return 'no-pet'
  if (now === confineToScreen) return 'unchanged'
  // A write restarts the pet's window, so none is made that it would ignore.
  if (now === undefined && (await askPet(ctx, '/state'))?.counter === undefined) return 'unsupported'
  // Never POST, which resets everything.
  return (await askPet(ctx, '/config', 'PUT', { pets, confineToScreen })) ? 'changed' : 'refused'
}

/** The pet's own setting that keeps it on the screen. */
export interface PetConfinement {
  /** Undefined without a pet. */
  get: () => Promise<boolean | undefined>
  set: (toScreen: boolean) => Promise<Confining>
}

export const petConfinement: Adapter<PetConfinement> = ({ ctx }) => ({
  get: () => confinementOf(ctx),
  set: (toScreen) => confinePet(ctx, toScreen),
})
