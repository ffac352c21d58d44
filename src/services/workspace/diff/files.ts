// Compares two contents of a file that are given as bytes.

import type { Call } from '../../../core/ipc/rpc.ts'
import { isSecretFile, isSourceFile } from '../../../core/secrets/secret-files.ts'
import { maskSecrets } from '../../../core/secrets/secret-patterns.ts'
import { formatOf } from '../../documents/formats.ts'
import type { WorkspaceParent } from '../protocol.ts'
import { readingOfBytes } from '../watch/read.ts'
import { compareContents, type Comparison } from './contents.ts'

export type CompareFiles = (path: string, before: Buffer | null, after: Buffer | null) => Promise<Comparison>

export const fileComparer =
  (parent: Call<WorkspaceParent>): CompareFiles =>
  async (path, before, after) => {
    if (isSecretFile(path)) return { omission: 'secret' }
    const format = formatOf(path)
    if (format)
      return (await parent('compareFiles', path, format, before, after)) ?? { omission: 'unreadable' }
    const [old, fresh] = [before, after].map((bytes) => readingOfBytes(bytes ?? Buffer.alloc(0), path))
    if (old?.text === undefined || fresh?.text === undefined)
      return { omission: fresh?.omission ?? old?.omission ?? 'binary' }
    if (old.hash === fresh.hash) return before && after ? { omission: 'same-content' } : {}
    const masked = (text: string): string => maskSecrets(text, { isCode: isSourceFile(path) })
    return compareContents(
      { text: masked(old.text), traits: old.traits },
      { text: masked(fresh.text), traits: fresh.traits },
      { path, deadline: Infinity },
    )
  }
