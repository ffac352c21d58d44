// What is typed into a box outlasts the box, and a reload of the tab.

import { useState } from 'react'

interface Stored<Draft> {
  draft: Draft
  base: string
}

const nameOf = (key: string): string => `tandem.draft.${key}`

function read<Draft>(key: string, base: string): Draft | undefined {
  const stored = JSON.parse(sessionStorage.getItem(nameOf(key)) ?? 'null') as Stored<Draft> | null
  return stored?.base === base ? stored.draft : undefined
}

export const forgetDraft = (key: string): void => sessionStorage.removeItem(nameOf(key))

/** `base` stands for what is being edited. A draft of an older version of that is not brought back. */
export function useDraft<Draft = string>(
  key: string,
  base = '',
): [Draft | undefined, (draft: Draft | undefined) => void] {
  const [draft, setDraft] = useState(() => read<Draft>(key, base))
  function set(next: Draft | undefined): void {
    if (next === undefined || (next === '' && base === '')) forgetDraft(key)
    else sessionStorage.setItem(nameOf(key), JSON.stringify({ draft: next, base } satisfies Stored<Draft>))
    setDraft(next)
  }
  return [draft, set]
}
