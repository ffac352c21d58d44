import { countOf, type Language } from '../../core/text/language.ts'
import type { ContextSource } from '../../host/index.ts'
import type { Note } from './contract.ts'
import type { NoteStore } from './store.ts'

const LEAD =
  'The user wrote notes on your earlier replies or changes, and sends them with their message. Lines that start with ">" quote the reply, or a file\'s line. The text after each "Note:" is the user\'s own words.'

/** Every line of a quote is marked, so that no reply's text can pass for a note. */
const quoted = (quote: string): string => (quote ? `${quote.replace(/^/gm, '> ')}\n` : '')

export const textOf = (notes: Note[]): string =>
  notes.map(({ quote, text }) => `${quoted(quote)}Note: ${text}`).join('\n\n')

/** Gives the model a session's waiting notes with the next words that the person types. */
export function createNoteSource(
  noteStore: NoteStore,
  language: () => Language,
  onSettled: () => void,
): ContextSource {
  return {
    prepare: ({ session, kind }) => kind === 'prompt' && noteStore.waiting(session.id).length > 0,
    take({ session }, messageId) {
      const notes = noteStore.waiting(session.id)
      if (notes.length === 0) return undefined
      noteStore.setAside(session.id, messageId)
      const summary = { en: `${countOf(notes.length, 'note')} from you`, zh: `你的 ${notes.length} 条批注` }
      return { summary: summary[language()], lead: LEAD, data: textOf(notes), quotesUser: true }
    },
    settle(messageId, logged) {
      noteStore.settle(messageId, logged)
      onSettled()
    },
  }
}
