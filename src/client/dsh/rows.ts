// What dsh needs in order to put a row of ours into its chat.

export interface Block {
  type: string
  text?: string
  attachment?: object
}

export interface LoggedEvent {
  type: string
  seq: number
  surfaceOp?: unknown
  data?: {
    id?: string
    source?: { kind?: string; plugin?: string; summary?: string }
    content?: Block[]
    message?: { content?: Block[] }
  }
}

export interface Match {
  event: LoggedEvent
  location: { turn?: { turn: number }; step?: { step: number } }
}

interface RowContext<Data> {
  key: string
  id: string
  state: { data: Data | undefined } | undefined
  start?: Match
}

interface Row<Data> {
  kind: string
  matches: (event: LoggedEvent) => boolean
  /** Undefined for no row. `previous` is the data of the match before this one. */
  read: (match: Match, previous: () => Data | undefined) => Data | undefined
  /** Newer hosts fold away every other row when its turn ends. `input` stands above the turn's work. */
  level: (match: Match) => 'input' | 'turn'
}

type Reader<Data> = { previous: (kind: string) => Pick<RowContext<Data>, 'state'> | undefined }

export const textOf = (blocks: { text?: string }[]): string => blocks.map(({ text = '' }) => text).join('\n')

/** dsh calls these functions while it builds the chat, which a throw would break, so a failure goes to `fail`. */
export function defineRow<Data>(
  { kind, matches, read, level }: Row<Data>,
  fail: (error: unknown) => void,
): object {
  function attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work()
    } catch (error) {
      fail(error)
      return undefined
    }
  }

  return {
    kind,
    target: 'chat',
    match: (event: LoggedEvent) =>
      (event.surfaceOp ?? 'append') === 'append' && attempt(() => matches(event))
        ? { id: String(event.seq), role: 'start' }
        : null,
    start: (_context: unknown, match: Match, reader: Reader<Data>) => ({
      data: attempt(() => read(match, () => reader.previous(kind)?.state?.data)),
    }),
    update: ({ state }: RowContext<Data>) => state,
    buildViewNode({ key, id, state, start }: RowContext<Data>) {
      if (state?.data === undefined || !start) return null
      return {
        key,
        kind,
        id,
        target: 'chat',
        // After the event's own row, and before a reply's buttons.
        anchorSeq: start.event.seq + 0.01,
        location: start.location,
        visibility: 'visible',
        groupTree: level(start),
        data: state.data,
      }
    },
  }
}
