/** dsh tells no plugin of a switch of model, so the page asks this often while an image waits. */
export const MODEL_CHECK_MS = 1000

/** An image that waits, in a text-only session, for the person's next message. */
export interface PastedView {
  id: string
  name: string
  /** `queued` belongs to a message that waits for a busy session. */
  state: 'draft' | 'queued' | 'being-read'
}

export interface PastedReply {
  pasted: PastedView[]
  /** The model that they go to, or else why none can look at them. */
  chosen?: string
  problem?: string
  staleInMs?: number
}

export interface ModelsReply {
  /** Those that take images. `id` is the value for `vision.model`. */
  models: { id: string; label: string }[]
  /** The one that a new session would use, or else why there is none. */
  chosen?: string
  problem?: string
  staleInMs: number
}

export interface ModelTestReply {
  model: string
  text: string
}
