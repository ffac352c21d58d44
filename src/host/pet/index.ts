import type { Adapter } from '../connection.ts'
import { answerWith, petCallOf } from './calls.ts'
import { askPet, visiblePets } from './client.ts'
import { gatePetChat } from './gate.ts'
import { hideTurnsFromPet } from './work-status.ts'

/** How long a pet before 0.3.8 shows any bubble. */
const FIXED_BUBBLE_MS = 10_000

/** The dsh-pet plugin, reached without a change to its files. */
export interface Pet {
  isShown: () => Promise<boolean>
  /** Returns how long the bubble will stay, or undefined when no pet has shown it. */
  say: (text: string, durationMs: number) => Promise<number | undefined>
}

export interface PetOptions {
  /** Answers what the person has said to the pet. It must not reject, or the pet may ask again. */
  onChat: (text: string) => Promise<string>
  /** The features whose turns are not to light the pet's work status. */
  quietFor: string[]
}

export const petVoice =
  ({ onChat, quietFor }: PetOptions): Adapter<Pet> =>
  ({ ctx, scope, relyOn }) => {
    relyOn('llm/stream')
    const gate = gatePetChat(ctx, scope)
    let parked: string | undefined
    hideTurnsFromPet(ctx, scope, quietFor)

    ctx.on('llm/stream', (request, next) => {
      const call = scope.closed ? undefined : petCallOf(request, gate.isChatOpen())
      if (call?.kind === 'murmur' && parked !== undefined) return answerWith(parked)
      return call?.kind === 'chat' && gate.isInPlace() ? answerWith(onChat(call.text)) : next()
    })

    /** 0.2 has no route for speech. Its command asks for a murmur and shows it, and we give the answer. */
    async function murmur(text: string): Promise<boolean> {
      parked = text
      try {
        const result = await ctx.get('commands')?.find(undefined, 'chat')?.handler({ rawInput: '' })
        return result?.kind === 'success'
      } catch {
        // Another plugin's command of that name.
        return false
      } finally {
        parked = undefined
      }
    }

    return {
      isShown: async () => (await visiblePets(ctx)).length > 0,
      async say(text, duration) {
        const pets = await visiblePets(ctx)
        const pet = pets.find((id) => id === gate.lastPet()) ?? pets[0]
        const state = pet === undefined ? undefined : await askPet(ctx, '/state')
        if (pet === undefined || scope.closed) return undefined
        if (!state) return (await murmur(text)) ? FIXED_BUBBLE_MS : undefined
        const isTimed = state.counter !== undefined
        const query = new URLSearchParams({ pet, ...(isTimed && { surface: 'any' }) })
        const shown = await askPet(ctx, `/broadcast?${query}`, 'POST', { text, ...(isTimed && { duration }) })
        return shown && (isTimed ? duration : FIXED_BUBBLE_MS)
      },
    }
  }
