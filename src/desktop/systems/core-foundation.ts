import { library } from '../koffi.ts'

const UTF8 = 0x08000100
const FLOAT64 = 6
const TEXT_BYTES = 4096

export const framework = (name: string): ReturnType<typeof library> =>
  library(`/System/Library/Frameworks/${name}.framework/${name}`)

/** Reads the arrays and dictionaries that macOS answers with. */
export interface Foundation {
  /** Releases `copy` once it is read. */
  reading: <T>(copy: unknown, read: (copy: unknown) => T) => T | undefined
  itemsOf: (array: unknown) => unknown[]
  valueIn: (dictionary: unknown, key: string) => unknown
  flagIn: (dictionary: unknown, key: string) => boolean
  numberIn: (dictionary: unknown, key: string) => number | undefined
  /** Undefined if it cannot be read. */
  textOf: (string: unknown) => string | undefined
  /** Empty if there is none, and undefined if it cannot be read. */
  textIn: (dictionary: unknown, key: string) => string | undefined
}

export function openFoundation(): Foundation {
  const foundation = framework('CoreFoundation')
  const createString = foundation<unknown>(
    'void *CFStringCreateWithCString(void *allocator, const char *text, uint32_t encoding)',
  )
  const getCString = foundation<boolean>(
    'bool CFStringGetCString(void *string, void *buffer, long size, uint32_t encoding)',
  )
  const getNumber = foundation<boolean>('bool CFNumberGetValue(void *number, long type, void *value)')
  const getBoolean = foundation<boolean>('bool CFBooleanGetValue(void *boolean)')
  const lookUp = foundation<unknown>('void *CFDictionaryGetValue(void *dictionary, void *key)')
  const countOf = foundation('long CFArrayGetCount(void *array)')
  const itemAt = foundation<unknown>('void *CFArrayGetValueAtIndex(void *array, long index)')
  const release = foundation<void>('void CFRelease(void *object)')
  const keys: Record<string, unknown> = {}
  const buffer = Buffer.alloc(TEXT_BYTES)

  const valueIn = (dictionary: unknown, key: string): unknown =>
    dictionary && lookUp(dictionary, (keys[key] ??= createString(null, key, UTF8)))

  const textOf = (string: unknown): string | undefined =>
    getCString(string, buffer, buffer.length, UTF8)
      ? buffer.toString('utf8', 0, buffer.indexOf(0))
      : undefined

  return {
    reading(copy, read) {
      if (!copy) return undefined
      try {
        return read(copy)
      } finally {
        release(copy)
      }
    },
    itemsOf: (array) => Array.from({ length: countOf(array) }, (_none, index) => itemAt(array, index)),
    valueIn,
    flagIn(dictionary, key) {
      const flag = valueIn(dictionary, key)
      return Boolean(flag) && getBoolean(flag)
    },
    numberIn(dictionary, key) {
      const [number, value] = [valueIn(dictionary, key), new Float64Array(1)]
      if (!number) return undefined
      getNumber(number, FLOAT64, value)
      return value[0]
    },
    textOf,
    textIn(dictionary, key) {
      const string = valueIn(dictionary, key)
      return string ? textOf(string) : ''
    },
  }
}
