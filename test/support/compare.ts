import { formatOf } from '../../src/services/documents/formats.ts'
import { extractText } from '../../src/services/documents/extract.ts'
import { isSameDocument } from '../../src/services/documents/traits.ts'
import { compareContents } from '../../src/services/workspace/diff/contents.ts'
import { readingOfBytes } from '../../src/services/workspace/watch/read.ts'
import { OMISSIONS } from '../../src/services/workspace/wording.ts'

export const SILENT = '(nothing)'

async function contentOf(path: string, file: Buffer | string) {
  const [format, bytes] = [formatOf(path), Buffer.from(file)]
  const content = format ? await extractText(format, bytes) : readingOfBytes(bytes, path)
  if (!('text' in content) || content.text === undefined) throw new Error(JSON.stringify(content))
  return { text: content.text, traits: content.traits }
}

/** The diff of two versions of a file, or why there is none. */
export async function told(path: string, earlier: Buffer | string, later: Buffer | string) {
  const [before, after] = [await contentOf(path, earlier), await contentOf(path, later)]
  if (before.traits && after.traits && isSameDocument(before.traits, after.traits)) return SILENT
  const { diff, omission } = await compareContents(before, after, { path, deadline: Infinity })
  return diff ?? OMISSIONS[omission!].en
}
