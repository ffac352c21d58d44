// The entry point of the process that turns files into pictures.

import { serveParent } from '../../../core/ipc/rpc-server.ts'
import { loadLibrary } from '../../../core/runtime/libraries.ts'
import type { PictureMaker } from './contract.ts'

// Loaded late, so that a sharp which is missing is an answer and not a crash.
const maker = async (): Promise<PictureMaker> =>
  (await loadLibrary(() => import('./prepare.ts'))).pictureMaker

serveParent((): PictureMaker => ({
  prepare: async (order) => (await maker()).prepare(order),
  convert: async (bytes, mime) => (await maker()).convert(bytes, mime),
  sample: async () => (await maker()).sample(),
}))
