// A Jupyter notebook as the source of its cells. It is JSON, and so needs no helper process.

import { digestOf, type Traits } from './traits.ts'

interface Cell {
  cell_type: string
  source?: string | string[]
  outputs?: object[]
  attachments?: object
  metadata?: { tags?: string[] }
}

export const isNotebook = (path: string): boolean => /\.ipynb$/i.test(path)

/** One form for all editors: they order keys and split text into lines as they like. Counts of runs are left out. */
function canonical(key: string, value: unknown): unknown {
  if (key === 'execution_count' || key === 'metadata') return undefined
  if (Array.isArray(value)) return value.every((each) => typeof each === 'string') ? value.join('') : value
  return value && typeof value === 'object'
    ? Object.fromEntries(Object.entries(value).sort(([left], [right]) => (left < right ? -1 : 1)))
    : value
}

/** Undefined for what is no notebook, as one that is half-written or has a merge's conflict in it. */
export function readNotebook(json: string): { text: string; traits: Traits } | undefined {
  try {
    const { cells } = JSON.parse(json) as { cells: Cell[] }
    const digestOfAll = (pick: (cell: Cell) => unknown): string =>
      digestOf(JSON.stringify(cells.flatMap(pick), canonical))
    const text = cells
      .map(({ cell_type: type, source = '' }, index) => {
        const lines = [source].flat().join('').replaceAll('\r\n', '\n').trimEnd()
        return `[Cell ${index + 1}, ${type}]\n${lines && `${lines}\n`}`
      })
      .join('')
    const traits = {
      content: digestOf(text),
      outputs: digestOfAll(({ outputs = [] }) => outputs),
      pictures: digestOfAll(({ attachments = {} }) => Object.values(attachments)),
      details: digestOfAll(({ metadata }) => metadata?.tags ?? []),
    }
    return { text, traits }
  } catch {
    return undefined
  }
}
