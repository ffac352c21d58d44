// The entry point of the process that reads documents.

import { readFile } from 'node:fs/promises'
import { serveParent } from '../../core/ipc/rpc-server.ts'
import { loadLibrary } from '../../core/runtime/libraries.ts'
import type { Documents } from './index.ts'

serveParent((): Documents => ({
  read: (path, format) =>
    readFile(path).then(
      async (bytes) => (await loadLibrary(() => import('./extract.ts'))).extractText(format, bytes),
      () => ({ omission: 'unreadable' }),
    ),
  page: async (...args) => (await loadLibrary(() => import('./pages.ts'))).pageOf(...args),
  compareContents: async (before, after, options) =>
    (await loadLibrary(() => import('../workspace/diff/contents.ts'))).compareContents(before, after, {
      ...options,
      deadline: Infinity,
    }),
  compareFiles: async (...args) => (await loadLibrary(() => import('./versions.ts'))).compareFiles(...args),
  compareVersions: async (...args) =>
    (await loadLibrary(() => import('./versions.ts'))).compareVersions(...args),
}))
