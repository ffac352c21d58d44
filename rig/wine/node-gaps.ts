// Loaded first by every Node under Wine, to stand in for what Wine 8 lacks.

import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { Socket } from 'node:net'

// Junctions. dsh makes them as it starts, and finds its packages without them if its home is in its folder.
fs.symlinkSync = () => {}
syncBuiltinESMExports()

// The TCP keep-alive option, without which every fetch fails.
Socket.prototype.setKeepAlive = function () {
  return this
}
