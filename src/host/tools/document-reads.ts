// Lets `read` return a text for a file that is none, and keeps the file tools from writing over that file.

import type { Adapter } from '../connection.ts'
import { actionOf } from '../versions/actions.ts'
import { number, record } from '../versions/coerce.ts'
import type { DshContext, DshToolCall } from '../versions/dsh.ts'
import { absolute } from './calls.ts'

/** dsh's own, where a call gives no limit. */
const LINES_MAX = 2000

export interface ReadFile {
  path: string
  /** Undefined if the file is larger than `maxBytes`. */
  bytes: Uint8Array | undefined
}

export interface DocumentReads {
  maxBytes: number
  /** By its name. */
  isDocument: (path: string) => boolean
  /** Undefined leaves dsh's answer as it is. A refusal's text is what the model is told. */
  read: (
    file: ReadFile,
    range: { offset: number; limit: number },
  ) => Promise<{ lines: string[]; totalLines: number } | { refusal: string } | undefined>
  /** Why `text` may not replace the file, if it may not. */
  refusalOfWrite: (file: ReadFile, text: string) => string | undefined
}

/** Through dsh's file service, and so from wherever that confines the session to. Undefined where it finds no file. */
async function open(
  ctx: DshContext,
  call: DshToolCall,
  path: string,
  maxBytes: number,
): Promise<ReadFile | undefined> {
  const [fs, { signal }] = [ctx.get('fs'), call]
  try {
    const target = await fs?.resolve(path, { cwd: absolute(ctx, call, '.'), signal })
    const info = target && (await fs?.stat(target, signal))
    if (!fs || !target || info?.type !== 'file') return undefined
    const bytes = (info.size ?? 0) > maxBytes ? undefined : await fs.readBytes(target, signal, maxBytes)
    return { path: fs.processPath(target), bytes }
  } catch {
    // The tool meets the same fault, and tells of it in dsh's words.
    return undefined
  }
}

/** What a call would replace whole. An edit has to quote what it changes, and so cannot do that unawares. */
function replacedBy({ name, arguments: args }: DshToolCall): { paths: string[]; text: string } {
  const action = actionOf(name, args)
  if (action.kind === 'write') return action
  if (action.kind !== 'edit' || name !== 'apply_patch') return { paths: [], text: '' }
  return {
    ...action,
    paths: action.paths.filter((path) => String(record(args).input).includes(`Add File: ${path}`)),
  }
}

export const documentReads =
  ({ maxBytes, isDocument, read, refusalOfWrite }: DocumentReads): Adapter =>
  ({ ctx, scope }) => {
    ctx.on('tools/execute', async (call, next) => {
      const { file_path: path, offset: start, limit } = record(call.arguments)
      if (call.name !== 'read' || typeof path !== 'string' || !isDocument(path)) return next()
      const result = await next()
      // Any other failure, such as a denial, stands. A PDF can be plain ASCII, of which dsh shows the source.
      const { isError, error } = record(result)
      const isOurs = !isError || record(record(error).info).code === 'FS_NOT_TEXT'
      const file = isOurs && !scope.closed && (await open(ctx, call, path, maxBytes))
      const offset = number(start) || 1
      const page = file && (await read(file, { offset, limit: number(limit) || LINES_MAX }))
      if (!file || !page || ('refusal' in page && !isError)) return result
      if ('refusal' in page) throw new Error(`cannot read "${path}": ${page.refusal}`)
      const { lines, totalLines } = page
      if (offset > totalLines)
        throw new Error(`offset ${offset} is out of range for "${path}" (${totalLines} lines)`)
      const numbered = lines.map((text, index) => ({ number: offset + index, text }))
      return { isError: false, value: { path: file.path, offset, lines: numbered, totalLines } }
    })

    ctx.on('tools/pre-execute', async (call, next) => {
      const { paths, text } = replacedBy(call)
      for (const path of paths.filter(isDocument)) {
        const file = await open(ctx, call, path, maxBytes)
        const refusal = file && refusalOfWrite(file, text)
        if (refusal) return { kind: 'deny', reason: `cannot write "${path}": ${refusal}` }
      }
      return next()
    })
  }
