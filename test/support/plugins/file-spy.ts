// Preloaded into dsh and its threads. It writes down each file in a workspace that the bundle's own code opens.

import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'

function spyOn(owner, name: string) {
  const original = owner[name]
  owner[name] = function (path, ...rest) {
    // Only the caller counts: dsh's own tools run inside our wrappers.
    const caller = /workspace \d/.test(String(path)) ? new Error().stack!.split('\n')[2] : ''
    if (/dsh-tandem[/\\]lib/.test(caller)) fs.appendFileSync(process.env.OPENED_FILES!, `${path}\n`)
    return original.call(this, path, ...rest)
  }
}

for (const name of ['readFile', 'readFileSync', 'open', 'openSync', 'createReadStream']) spyOn(fs, name)
for (const name of ['readFile', 'open']) spyOn(fs.promises, name)
syncBuiltinESMExports()
