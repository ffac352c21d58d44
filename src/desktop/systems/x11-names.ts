// What an X window calls itself. Older toolkits set only WM_NAME, in an encoding of their own.

import { isUtf8 } from 'node:buffer'
import { ask, type XClient, type XProperty } from './x11-client.ts'

/** In units of four bytes. */
const PROPERTY_MAX = 16_384
const OWNERS_MAX = 8
const ESCAPE = '\x1b'

/** The character sets of compound text, by the escape sequence that selects each. */
const CHARSETS: Partial<Record<string, string>> = {
  '(B': 'ascii',
  '-A': 'latin1',
  '-B': 'iso-8859-2',
  '-F': 'iso-8859-7',
  '-L': 'iso-8859-5',
  '$(A': 'gbk',
  '$(B': 'euc-jp',
  '$(C': 'euc-kr',
}

export interface X11Names {
  /** The instance's name, then the program's. */
  classes: string[]
  /** The modern title first. One that is set but cannot be read is undefined. */
  titles: (string | undefined)[]
}

export async function propertyOf(client: XClient, window: number, name: string): Promise<XProperty> {
  const atom = await ask<number>((done) => client.InternAtom(false, name, done))
  return ask((done) => client.GetProperty(0, window, atom, 0, 0, PROPERTY_MAX, done))
}

/** Undefined for a character set that is not known here. */
export function decodeCompoundText(data: Buffer): string | undefined {
  const pieces = data
    .toString('latin1')
    .match(
      new RegExp(`${ESCAPE}(?:%G.*?(?:${ESCAPE}%@|$)|[ -/]*.?)|[^${ESCAPE}\x80-\xff]+|[\x80-\xff]+`, 'gs'),
    )
  let [text, lower, upper] = ['', 'ascii', 'latin1']
  for (const piece of pieces ?? []) {
    const bytes = Buffer.from(piece, 'latin1')
    if (piece.startsWith(`${ESCAPE}%G`)) text += String(bytes.subarray(3)).replace(`${ESCAPE}%@`, '')
    else if (piece.startsWith(ESCAPE)) {
      const charset = CHARSETS[piece.slice(1)]
      if (!charset) return undefined
      if (piece.includes('(')) lower = charset
      else upper = charset
    } else if (piece >= '\x80') text += new TextDecoder(upper).decode(bytes)
    else if (lower === 'ascii') text += piece
    // The two-byte sets are their EUC forms without the top bit.
    else text += new TextDecoder(lower).decode(bytes.map((byte) => (byte > 0x20 ? byte | 0x80 : byte)))
  }
  return text
}

async function textOf(client: XClient, { type, data, bytesAfter }: XProperty): Promise<string | undefined> {
  if (bytesAfter > 0) return undefined
  if (data.length === 0) return ''
  const encoding = await ask<string>((done) => client.GetAtomName(type, done))
  if (encoding === 'COMPOUND_TEXT') return decodeCompoundText(data)
  if (encoding !== 'STRING' && encoding !== 'UTF8_STRING') return undefined
  // STRING means Latin-1, but a program in the C locale passes on the UTF-8 that it was given.
  if (isUtf8(data)) return String(data)
  return encoding === 'STRING' ? data.toString('latin1') : undefined
}

export async function namesOf(client: XClient, window: number): Promise<X11Names> {
  const [classes, ...titles] = await Promise.all(
    ['WM_CLASS', '_NET_WM_NAME', 'WM_NAME'].map(async (name) =>
      textOf(client, await propertyOf(client, window, name)),
    ),
  )
  return { classes: classes?.split('\0').filter(Boolean) ?? [], titles: titles.filter((each) => each !== '') }
}

/** The names of the window that a dialog belongs to, then of that one's owner, and so on. */
export async function ownersOf(client: XClient, window: number, left = OWNERS_MAX): Promise<X11Names[]> {
  const { data } = await propertyOf(client, window, 'WM_TRANSIENT_FOR')
  if (data.length < 4 || left === 0) return []
  const owner = data.readUInt32LE()
  // A dialog can outlast its owner.
  const names = await namesOf(client, owner).catch(() => undefined)
  return names ? [names, ...(await ownersOf(client, owner, left - 1))] : []
}
