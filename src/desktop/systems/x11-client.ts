import type { EventEmitter } from 'node:events'
import { createRequire } from 'node:module'

type Done<Result> = (error: Error | null, result: Result) => boolean

/** The part of the untyped `x11` package that we use. */
export interface XClient extends EventEmitter {
  require(extension: 'screen-saver', done: Done<ScreenSaver>): void
  InternAtom(onlyIfExists: boolean, name: string, done: Done<number>): void
  GetAtomName(atom: number, done: Done<string>): void
  GetInputFocus(done: Done<{ focus: number }>): void
  GetWindowAttributes(window: number, done: Done<{ mapState: number }>): void
  QueryTree(window: number, done: Done<{ parent: number }>): void
  GetProperty(
    remove: 0,
    window: number,
    name: number,
    type: 0,
    offset: 0,
    length: number,
    done: Done<XProperty>,
  ): void
  GetKeyboardMapping(first: number, count: number, done: Done<number[][]>): void
  GrabKey(
    window: number,
    owner: 0,
    modifiers: number,
    code: number,
    pointerMode: 1,
    keyboardMode: 1,
    done: Done<void>,
  ): void
  UngrabKey(window: number, code: number, modifiers: number): void
}

export interface XProperty {
  type: number
  data: Buffer
  bytesAfter: number
}

export interface ScreenSaver {
  QueryInfo(window: number, done: Done<{ state: number; idle: number }>): void
}

export interface XDisplay {
  client: XClient
  screen: [{ root: number }]
  min_keycode: number
  max_keycode: number
}

/** One request as a promise. */
export function ask<Result>(request: (done: Done<Result>) => void): Promise<Result> {
  return new Promise((resolve, reject) =>
    request((error, result) => {
      if (error) reject(error)
      else resolve(result)
      // Tells the client that an error has been dealt with.
      return true
    }),
  )
}

export function connectDisplay(): Promise<XDisplay> {
  const require = createRequire(import.meta.url)
  const x11 = require('x11') as {
    createClient(options: object, done: Done<XDisplay>): XClient
  }
  return ask((done) =>
    x11.createClient({ shm: false }, done).once('error', (error: Error) => done(error, undefined as never)),
  )
}
