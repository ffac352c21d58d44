// Shared with the browser: no Node imports.

/** The topic `lens/ID` also changes with `lens`. */
export const isAmong = (topic: string, changed: string[]): boolean =>
  changed.some((each) => `${topic}/`.startsWith(`${each}/`))
