export interface PersonaReply {
  /** The lines that the model gets with a secret hidden, as it gets them. Empty if there are none. */
  masked: string
}
