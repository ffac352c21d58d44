export const NOTE_MAX_CHARS = 4000
/** A longer selection is cut to this. */
export const QUOTE_MAX_CHARS = 1000

export interface Note {
  id: number
  /** The reply that it is on. Empty for one made while the turn was running. */
  messageId: string
  quote: string
  text: string
  private: boolean
  /** Whether the model has had it in its present wording. */
  sent: boolean
  /** In milliseconds since the epoch. */
  createdAt: number
  /** What the model gets, if that differs because a secret is hidden. */
  masked?: string | undefined
}

export type NoteInput = Pick<Note, 'text' | 'private'>

export interface NotesReply {
  /** Oldest first. */
  notes: Note[]
}

/** It goes with the next message. */
export const isDue = (note: Note): boolean => !note.private && !note.sent
