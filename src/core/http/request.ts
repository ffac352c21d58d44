import type { Context } from 'hono'
import type * as z from 'zod'
import { Refusal } from '../runtime/errors.ts'
import { allowedValues } from '../settings/allowed.ts'
import { languageOf, type Language } from '../text/language.ts'
import { BODY_MAX_BYTES, bodyTooLarge } from './guard.ts'

const NOT_JSON = {
  en: 'The request body is not valid JSON in UTF-8.',
  zh: '请求体不是 UTF-8 编码的合法 JSON。',
}

/** Replies are in English unless the request has `?lang=zh`. */
export function languageFor(c: Context): Language {
  return languageOf(c.req.query('lang'))
}

export const hasFlag = (c: Context, name: string): boolean => c.req.query(name) === '1'

export function requiredQuery(c: Context, name: string): string {
  const value = c.req.query(name)
  if (value) return value
  throw new Refusal({ en: `The query parameter "${name}" is missing.`, zh: `缺少查询参数“${name}”。` })
}

/** The size is counted here too: a chunked body declares none. */
export async function rawBody(c: Context, maxBytes: number): Promise<Uint8Array> {
  let size = 0
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      size += chunk.length
      if (size > maxBytes) throw bodyTooLarge(maxBytes)
      next.enqueue(chunk)
    },
  })
  try {
    // Cancelling would close the socket before the refusal is sent.
    return await new Response(c.req.raw.body?.pipeThrough(limit, { preventCancel: true })).bytes()
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal({ en: 'The request was cut off.', zh: '请求未传输完整。' })
  }
}

const bodies = new WeakMap<Request, Promise<unknown>>()

async function parseBody(c: Context): Promise<unknown> {
  const bytes = await rawBody(c, BODY_MAX_BYTES)
  try {
    return bytes.byteLength === 0
      ? undefined
      : JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes))
  } catch {
    throw new Refusal(NOT_JSON)
  }
}

/** The request's JSON, or `whenEmpty` for no body. */
export async function jsonBody(c: Context, whenEmpty?: object): Promise<unknown> {
  const parsing = bodies.get(c.req.raw) ?? parseBody(c)
  bodies.set(c.req.raw, parsing)
  const body = await parsing
  if (body === undefined && !whenEmpty) throw new Refusal(NOT_JSON)
  return body === undefined ? whenEmpty : body
}

export async function checkedBody<Schema extends z.ZodType>(
  c: Context,
  schema: Schema,
): Promise<z.output<Schema>> {
  const result = schema.safeParse(await jsonBody(c, {}))
  if (result.success) return result.data
  const allowed = allowedValues(schema)
  throw new Refusal({ en: `The request body must be ${allowed.en}.`, zh: `请求体应为：${allowed.zh}。` })
}
