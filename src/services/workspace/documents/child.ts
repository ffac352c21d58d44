// The entry point of the process that reads documents.

import { readFile } from 'node:fs/promises'
import { serveParent } from '../../../core/ipc/rpc-server.ts'
import { loadLibrary } from '../../../core/runtime/libraries.ts'
import type { DocumentChild } from './reader.ts'

serveParent((): DocumentChild => ({
  read: (path, format) =>
    readFile(path).then(
      async (bytes) => (await loadLibrary(() => import('./extract.ts'))).extractText(format, bytes),
      () => ({ omission: 'unreadable' }),
    ),
}))
