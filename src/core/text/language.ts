// Shared with the browser: no Node imports.

export type Language = 'en' | 'zh'

/** Something said to a person, in both languages. The model is always addressed in English. */
export type Localized = Readonly<Record<Language, string>>

export function languageOf(tag: string | undefined): Language {
  return tag?.toLowerCase().startsWith('zh') ? 'zh' : 'en'
}

/** Builds both languages from one template. */
export function localize(say: (language: Language) => string): Localized {
  return { en: say('en'), zh: say('zh') }
}

export function joinLocalized(parts: readonly Localized[], separator = '\n'): Localized {
  return localize((language) => parts.map((part) => part[language]).join(separator))
}

/** An English count: "1 file", "2 files". */
export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}

export function durationOf(ms: number): Localized {
  const seconds = Math.floor(ms / 1000)
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60]
  if (hours > 0) return { en: `${hours}h ${minutes}m`, zh: `${hours} 小时 ${minutes} 分` }
  if (minutes === 0) return { en: `${seconds}s`, zh: `${seconds} 秒` }
  return { en: `${minutes}m ${seconds % 60}s`, zh: `${minutes} 分 ${seconds % 60} 秒` }
}

/** Text that is not ours to translate. */
export const verbatim = (text: string): Localized => ({ en: text, zh: text })

export const filesChanged = (count: number): Localized => ({
  en: `${countOf(count, 'file')} changed`,
  zh: `改动了 ${count} 个文件`,
})
