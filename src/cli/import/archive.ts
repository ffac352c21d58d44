// dsh-pet-extras' archive: 视野/index.jsonl, and a folder of pictures for each day.

import { hash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as z from 'zod'
import { maskSecrets } from '../../core/secrets/secret-patterns.ts'
import { isWithin, realPath } from '../../core/storage/paths.ts'
import { clip } from '../../core/text/format.ts'
import type { NewLook } from '../../features/screen/archive.ts'
import type { Place } from '../place.ts'
import { readFileAs } from '../stored-settings.ts'

const ANALYSIS_MAX_CHARS = 4000
const PNG_SIGNATURE = '\x89PNG'

const Line = z.object({
  at: z.string().transform(Date.parse).pipe(z.int()),
  analysis: z.string().default(''),
  path: z.string().catch(''),
  rate: z.enum(['good', 'bad', '']).catch(''),
})

export interface ImportedLook {
  /** Its id is made from its content, so that a second import finds it. */
  look: NewLook & { id: string }
  readPicture: () => Promise<Buffer | undefined>
}

function parsed(line: string): z.output<typeof Line> | undefined {
  try {
    return Line.parse(JSON.parse(line))
  } catch {
    return undefined
  }
}

export function readLooks({ home }: Place): { looks: ImportedLook[]; damagedLines: number[] } {
  const dir = realPath(join(home, 'dsh-pet', '视野'))
  const [looks, damagedLines] = [new Map<string, ImportedLook>(), [] as number[]]
  for (const [index, line] of (
    readFileAs(join(dir, 'index.jsonl'), (text) => text.split('\n')) ?? []
  ).entries()) {
    const found = parsed(line)
    if (!found && line.trim()) damagedLines.push(index + 1)
    if (!found) continue
    const { at, analysis, path, rate: rating } = found
    const [id, file] = [
      hash('sha256', `${at} ${path} ${analysis}`).slice(0, 32),
      realPath(join(dir, path.replaceAll('\\', '/'))),
    ]
    async function readPicture(): Promise<Buffer | undefined> {
      // Its pictures expire, and their lines stay.
      const bytes = isWithin(dir, file) ? await readFile(file).catch(() => undefined) : undefined
      return bytes?.toString('latin1', 0, 4) === PNG_SIGNATURE ? bytes : undefined
    }
    const seen = clip(maskSecrets(analysis), ANALYSIS_MAX_CHARS)
    looks.set(id, { look: { id, at, seen, remark: seen, rating, extension: 'png' }, readPicture })
  }
  return { looks: [...looks.values()], damagedLines }
}
