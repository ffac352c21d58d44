// Loaded first by every Node under Wine, to stand in for what Wine 8 lacks.

import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'

// Junctions. dsh makes them as it starts, and finds its packages without them if its home is in its folder.
fs.symlinkSync = () => {}

// Not Wine's fault: rc.8 fails to replace its settings while its own watcher reads them. Later hosts try again.
const { rename } = fs.promises
fs.promises.rename = (from, to) =>
  rename(from, to).catch(async (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPERM' || !String(to).endsWith('settings.yaml')) throw error
    await sleep(50)
    return fs.promises.rename(from, to)
  })
syncBuiltinESMExports()

// The TCP keep-alive option, without which every fetch fails.
Socket.prototype.setKeepAlive = function () {
  return this
}
