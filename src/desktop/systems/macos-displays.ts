import { framework, type Foundation } from './core-foundation.ts'

/** The result gives a display's UUID, which outlasts its number, if macOS has one. */
export function displayUuids({ reading, textOf }: Foundation): (display: number) => string | undefined {
  const createUuid = framework('ColorSync')<unknown>(
    'void *CGDisplayCreateUUIDFromDisplayID(uint32_t display)',
  )
  const createString = framework('CoreFoundation')<unknown>(
    'void *CFUUIDCreateString(void *allocator, void *uuid)',
  )

  return (display) => reading(createUuid(display), (uuid) => reading(createString(null, uuid), textOf))
}
