import { isAddressTemplate, maskFor, maskSecrets, type MaskOptions } from './secret-patterns.ts'

type Range = readonly [number, number]
type Scanner = (text: string) => Promise<Range[]>

let scanner: Promise<Scanner> | undefined

async function loadScanner(): Promise<Scanner> {
  // One at a time, so that the event loop gets its turns in between.
  const { secretLintProfiler } = await import('@secretlint/profiler')
  const { lintSource } = await import('@secretlint/core')
  const preset = await import('@secretlint/secretlint-rule-preset-recommend')
  // The profiler would keep timing marks of every call for the life of the process.
  secretLintProfiler.setEnabled(false)
  // Without the filter rule, a "secretlint-disable" comment in the text cannot switch redaction off.
  const rules = preset.rules
    .filter((rule) => !rule.meta.id.endsWith('filter-comments'))
    .map((rule) => ({ id: rule.meta.id, rule }))
  return async (content) => {
    const { messages } = await lintSource({
      source: { content, filePath: 'text', contentType: 'text' },
      options: { config: { rules }, noPhysicFilePath: true },
    })
    return messages.map(({ range }) => range).filter((range) => !isAddressTemplate(content.slice(...range)))
  }
}

export const loadRedactor = (): Promise<Scanner> => (scanner ??= loadScanner())

/** Hides secrets. Redact before clipping: half a key is no longer recognised. */
export async function redact(raw: string, options?: MaskOptions): Promise<string> {
  const text = maskSecrets(raw, options)
  const scan = await loadRedactor()
  const ranges = (await scan(text)).sort(([left], [right]) => left - right)
  let result = ''
  let position = 0
  for (const [start, end] of ranges) {
    if (end <= position) continue
    const from = Math.max(start, position)
    result += text.slice(position, from) + maskFor(text.slice(from, end))
    position = end
  }
  return result + text.slice(position)
}

/** The same for many short texts. A scan has a fixed cost, so texts in which it finds nothing share one. */
export async function redactAll(texts: string[]): Promise<string[]> {
  const masked = texts.map((text) => maskSecrets(text))
  const isClean = texts.length === 0 || (await (await loadRedactor())(masked.join('\n'))).length === 0
  return isClean ? masked : Promise.all(texts.map((text) => redact(text)))
}
