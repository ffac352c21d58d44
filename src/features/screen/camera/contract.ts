import type { Display } from '../../../desktop/displays.ts'
import type { Picture } from '../../../host/index.ts'
import type { Sample } from './gate.ts'

export interface ShotRequest {
  display: string
  exclude: string[]
  maxSide: number
  /** The screen that was looked at last. Without one, any screen is new. */
  previous: Sample | undefined
}

export interface Shot {
  picture: Picture
  width: number
  height: number
  sample: Sample
}

export type NoShot = 'unchanged' | 'no-such-display' | 'windows-unknown' | 'all-excluded'

export interface Camera {
  displays: () => Promise<Display[]>
  shoot: (request: ShotRequest) => Promise<Shot | NoShot>
}
