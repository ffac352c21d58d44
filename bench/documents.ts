// How soon a saved workbook's change is known, through the packed bundle in a real host.

import { setTimeout as sleep } from 'node:timers/promises'
import { strToU8, zipSync } from 'fflate'
import { installDsh } from '../rig/hosts.ts'
import { installBundle } from '../rig/install.ts'
import { childrenOf, readProc } from '../rig/processes.ts'
import type { Session } from '../rig/session.ts'
import { waitFor } from '../rig/wait.ts'
import { createWorld, type World } from '../rig/world.ts'
import { estimateTokens } from '../src/core/text/format.ts'
import type { Entry } from '../src/features/trail/contract.ts'
import { median } from './overhead/measure.ts'
import { progress, row, type Benchmark, type Row } from './results.ts'
import { bound } from './trail/bound.ts'

const [COLUMNS, ROUNDS, SMALL_FILES, PAUSE_MS] = [5, 5, 8, 400]
const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships'

function workbookOf(rows: string): Buffer {
  const relation = (type: string, target: string): string =>
    `<Relationships><Relationship Id="a" Type="${RELATION}/${type}" Target="${target}"/></Relationships>`
  const parts = {
    '_rels/.rels': relation('officeDocument', 'xl/workbook.xml'),
    'xl/workbook.xml': '<workbook><sheets><sheet name="Orders" r:id="a"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels': relation('worksheet', 'sheet.xml'),
    'xl/sheet.xml': `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
  }
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), {
      level: 1,
    }),
  )
}

/** A table of orders with a formula in each row. `inserted` more stand a tenth of the way down, and shift the rest. */
function orders(cells: number, inserted = 0): Buffer {
  const numbers = Array.from({ length: cells / COLUMNS }, (_number, index) => index + 1)
  numbers.splice(
    numbers.length / 10,
    0,
    ...Array.from({ length: inserted }, (_number, index) => 900_000 + index),
  )
  const text = (value: string): string => `<c t="str"><v>${value}</v></c>`
  const rows = numbers.map((number, index) => {
    const [at, count, price] = [index + 2, (number * 7) % 97, (number * 13) % 59]
    const total = `<c r="E${at}"><f>C${at}*D${at}</f><v>${count * price}</v></c>`
    return `<row r="${at}">${text(`SO-${number}`)}${text(`Shop ${number % 40}`)}<c r="C${at}"><v>${count}</v></c><c r="D${at}"><v>${price}</v></c>${total}</row>`
  })
  return workbookOf(
    `<row>${['Order', 'Customer', 'Count', 'Price', 'Total'].map(text).join('')}</row>${rows.join('')}`,
  )
}

/** From the save until the route has the file's diff, or the reason for none. */
async function timeSave(
  session: Session,
  name: string,
  bytes: Buffer,
  words = '',
): Promise<{ ms: number; entry: Entry }> {
  const startedAt = performance.now()
  session.write({ [name]: bytes })
  const entry = await waitFor(
    name,
    async () =>
      (await session.trail()).pending.find(
        ({ path, diff, omission }) => path.endsWith(name) && (diff ?? omission)?.includes(words),
      ),
    {
      timeout: 120_000,
      interval: 20,
    },
  )
  return { ms: performance.now() - startedAt, entry }
}

async function insertion(world: World, cells: number): Promise<{ ms: number; tokens: number }> {
  progress(`${cells} cells`)
  const session = await bound(world, { 'a.xlsx': orders(cells) })
  const [times, tokens] = [[] as number[], [] as number[]]
  for (let round = 1; round <= ROUNDS; round++) {
    const { ms, entry } = await timeSave(session, 'a.xlsx', orders(cells, round))
    if (!/^@@ Orders: 1 row inserted .*\n\+.*SO-9.*$/.test(entry.diff ?? ''))
      throw new Error(`A wrong diff: ${JSON.stringify(entry)}`)
    const notice = (await session.prompt('continue')).notices.at(-1) ?? ''
    times.push(ms)
    tokens.push(estimateTokens(/modified "a\.xlsx".*\n@@.*\n.*/.exec(notice)?.[0] ?? notice))
  }
  await session.command('/trail unbind')
  return { ms: median(times), tokens: Math.max(...tokens) }
}

async function besideHeavy(world: World): Promise<Row[]> {
  progress('beside a heavy workbook')
  // In turn, since a file that is saved without pause would be muted.
  const names = Array.from({ length: SMALL_FILES }, (_name, index) => `small-${index}.xlsx`)
  const small = Object.fromEntries(names.map((name) => [name, orders(100)]))
  const session = await bound(world, { ...small, 'heavy.xlsx': orders(1_000_000) })
  const times: number[] = []
  const heavy = { isTold: false }
  const telling = timeSave(session, 'heavy.xlsx', orders(1_000_000, 1)).finally(() => (heavy.isTold = true))
  for (let count = 1; !heavy.isTold; count++) {
    await sleep(PAUSE_MS)
    times.push(
      (await timeSave(session, names[count % SMALL_FILES] ?? '', orders(100, count), `${count} row`)).ms,
    )
  }
  await telling
  await session.command('/trail unbind')
  return [
    row('besideMs', 'A small workbook, saved while one of a million cells is: median (ms)', median(times)),
    row('besideWorstMs', 'The same: slowest (ms)', Math.max(...times)),
  ]
}

/** The most memory that any helper has had. */
const peakMb = ({ dsh }: World): number =>
  Math.max(
    0,
    ...childrenOf(dsh.pid).map(
      (pid) => Number(/VmHWM:\s+(\d+)/.exec(readProc(`/proc/${pid}/status`))?.[1] ?? 0) / 1024,
    ),
  )

/** Each is under the limit of 50 MB unpacked. */
async function tooComplex(world: World): Promise<Row[]> {
  const books = [
    () => workbookOf(`<row>${'<c><v>1</v></c>'.repeat(100)}</row>`.repeat(32_000)),
    () => workbookOf(`<row>${'<c r="A1" s="1"><v>1</v></c>'.repeat(1_300_000)}</row>`),
    () =>
      workbookOf(
        `<row><c><f t="shared" si="0">${'A1+'.repeat(2000)}1</f></c></row>${'<row><c><f t="shared" si="0"/></c></row>'.repeat(900_000)}`,
      ),
  ]
  const [times, peaks] = [[] as number[], [] as number[]]
  for (const [index, make] of books.entries()) {
    progress(`too complex ${index + 1}`)
    await world.restart()
    const session = await bound(world, { 'a.xlsx': orders(100) })
    const watching = setInterval(() => peaks.push(peakMb(world)), 20)
    const { ms, entry } = await timeSave(session, 'a.xlsx', make()).finally(() => clearInterval(watching))
    if (entry.omission !== 'too-complex') throw new Error(`Not refused: ${JSON.stringify(entry)}`)
    times.push(ms)
    peaks.push(peakMb(world))
    await session.command('/trail unbind')
  }
  return [
    row('refusedMs', 'Too complex: the slowest refusal (ms)', Math.max(...times), '≤ 5000'),
    row('refusedMb', "Too complex: the reader's peak memory (MB)", Math.max(...peaks), '≤ 600'),
  ]
}

export const documents: Benchmark = async () => {
  await installDsh()
  const world = await createWorld({ prepare: installBundle })
  try {
    const [small, medium, large] = [
      await insertion(world, 10_000),
      await insertion(world, 100_000),
      await insertion(world, 1_000_000),
    ]
    return [
      row('insertedMs', 'A row inserted among 100,000 cells (ms)', medium.ms, '≤ 2000'),
      row('insertedTokens', 'Its heading and diff (tokens)', medium.tokens, '< 100'),
      row('tenfoldSmall', '100,000 cells against 10,000', medium.ms / small.ms, '≤ 12'),
      row('tenfoldLarge', '1,000,000 cells against 100,000', large.ms / medium.ms, '≤ 12'),
      ...(await besideHeavy(world)),
      ...(await tooComplex(world)),
    ]
  } finally {
    await world.close()
  }
}
