import { expect, test } from 'vitest'
import { localizedHeading } from '../../../src/client/table-headings.ts'
import { SILENT, told } from '../../support/compare.ts'
import { run, wordBody, workbook, xlsx, type Grid } from '../../support/documents.ts'
import { forSeeds } from '../../support/property.ts'

const FRUIT = ['Fig', 'Apple', 'Plum', 'Date', 'Pear', 'Lime']
const HEADER = ['Item', 'Qty', 'Price', 'Total']
const ITEMS: Grid = FRUIT.map((name, index) => [name, index + 1, 10 + ((index * 5) % 6), '=B#*C#'])

/** The items are in rows 4 and on, below a title. */
const stock = (items = ITEMS, header = HEADER): Grid => [
  ['Stock list'],
  [],
  header,
  ...items,
  ['Sum', '', '', `=SUM(D4:D${items.length + 3})`],
]
const withCell = (rows: Grid, row: number, column: number, value: string | number): Grid =>
  rows.with(row, rows[row].toSpliced(column, 1, value))
const between = (before: Grid, after: Grid) => told('a.xlsx', workbook({ S: before }), workbook({ S: after }))

const byName = ITEMS.toSorted(([left], [right]) => String(left).localeCompare(String(right)))
const numbered = (items: Grid): Grid => [
  ['No.', 'Item', 'Kind'],
  ...items.map(([name], index) => [index + 1, name, `${name} tree`]),
]

const EDITS: [string, Grid, Grid, string][] = [
  ['a cell', stock(), withCell(stock(), 5, 1, 600), '@@ S!B6, column "Qty", row "Plum" @@\n-3\n+600'],
  [
    'a row inserted',
    stock(),
    stock(ITEMS.toSpliced(2, 0, ['Kiwi | gold', 9, 4, '=B#*C#'])),
    '@@ S: 1 row inserted @@ row | Item | Qty | Price | Total\n+6 | Kiwi \\| gold | 9 | 4 | =B6*C6',
  ],
  [
    "a range's last row deleted",
    stock(),
    stock(ITEMS.slice(0, -1)),
    '@@ S: 1 row deleted @@ row | Item | Qty | Price | Total\n-9 | Lime | 6 | 11 | =B9*C9',
  ],
  ['a row moved', stock(), stock([...ITEMS.slice(1), ITEMS[0]]), '@@ S: row 4 "Fig" moved to row 9 @@'],
  [
    'a sort',
    stock(),
    stock(byName),
    '@@ S: 6 rows reordered, values unchanged; sorted by column A "Item", ascending @@',
  ],
  [
    'a sort and an edit',
    stock(),
    stock(withCell(byName, 0, 2, 99)),
    '@@ S: 6 rows reordered; sorted by column A "Item", ascending @@\n@@ S!C4, column "Price", row "Apple" @@\n-15\n+99',
  ],
  [
    'a formula edited in a row that shifted',
    stock(),
    [[], ...withCell(stock(), 4, 3, '=B#*C4')].with(-1, ['Sum', '', '', '=SUM(D5:D10)']),
    '@@ S: 1 empty row inserted @@ row\n+1\n@@ S!D6, column "Total", row "Apple" @@\n-=B5*C5\n+=B6*C4',
  ],
  [
    'a formula overtyped',
    stock(),
    withCell(stock(), 3, 3, 10),
    '@@ S!D4, column "Total", row "Fig", formula replaced by a value @@\n-=B4*C4\n+10',
  ],
  [
    'a column inserted',
    [HEADER, ITEMS[0]],
    [HEADER.toSpliced(1, 0, 'Shop'), ['Fig', 'North', 1, 10, '=C#*D#']],
    '@@ S: column B "Shop" inserted @@ row | Item | Shop\n+2 | Fig | North',
  ],
  [
    'a column moved',
    [HEADER, ...ITEMS],
    [HEADER, ...ITEMS].map(([item, quantity, price], row) => [
      price,
      item,
      quantity,
      row ? '=C#*A#' : 'Total',
    ]),
    '@@ S: column C "Price" moved to column A @@',
  ],
  ['a header renamed', stock(), stock(ITEMS, HEADER.with(1, 'Count')), '@@ S!B3 @@\n-Qty\n+Count'],
  [
    'a row inserted and all numbered again',
    numbered(ITEMS),
    numbered([['Kiwi'], ...ITEMS]),
    '@@ S: 1 row inserted @@ row | No. | Item | Kind\n+2 | 1 | Kiwi | Kiwi tree\n@@ S: column A "No." renumbered @@',
  ],
  [
    'a cell of a second table',
    [...stock(), [], ['Shop', 'Rent'], ['North', 900]],
    [...stock(), [], ['Shop', 'Rent'], ['North', 950]],
    '@@ S!B13, column "Rent", row "North" @@\n-900\n+950',
  ],
  [
    'two people who swap their shifts',
    [
      ['Name', 'Mon', 'Tue'],
      ['Ann', 'early', 'early'],
      ['Bob', 'late', 'late'],
    ],
    [
      ['Name', 'Mon', 'Tue'],
      ['Ann', 'late', 'late'],
      ['Bob', 'early', 'late'],
    ],
    '@@ S!B2, column "Mon", row "Ann" @@\n-early\n+late\n@@ S!C2, column "Tue", row "Ann" @@\n-early\n+late\n@@ S!B3, column "Mon", row "Bob" @@\n-late\n+early',
  ],
  [
    'a cell of a table beside another',
    [
      ['In', 'Sum', '', 'Out', 'Sum'],
      ['Pay', 9, '', 'Food', 4],
    ],
    [
      ['In', 'Sum', '', 'Out', 'Sum'],
      ['Pay', 9, '', 'Food', 5],
    ],
    '@@ S!E2, column "Sum", row "Food" @@\n-4\n+5',
  ],
  [
    'a cell under a header of two rows',
    [
      ['Item', 'Q1', '', 'Q2'],
      ['', 'Plan', 'Real', 'Plan', 'Real'],
      ['Tea', 1, 2, 3, 4],
    ],
    [
      ['Item', 'Q1', '', 'Q2'],
      ['', 'Plan', 'Real', 'Plan', 'Real'],
      ['Tea', 1, 2, 3, 5],
    ],
    '@@ S!E3, column "Q2 Real", row "Tea" @@\n-4\n+5',
  ],
  [
    'a cell below a gap in its table',
    [['Name', 'Team', 'Room'], ['Ann', 'Sales', 1], [], ['Bob', 'Sales', 'none'], ['Cy', 'IT', 2]],
    [['Name', 'Team', 'Room'], ['Ann', 'Sales', 1], [], ['Bob', 'Sales', 'none'], ['Cy', 'IT', 3]],
    '@@ S!C5, column "Room", row "Cy" @@\n-2\n+3',
  ],
  [
    'a cell under a year',
    [
      ['Plan', 2025, 2026],
      ['Tea', 1, 2],
    ],
    [
      ['Plan', 2025, 2026],
      ['Tea', 1, 3],
    ],
    '@@ S!C2, column "2026", row "Tea" @@\n-2\n+3',
  ],
]

test.each(EDITS)('%s', async (_what, before, after, diff) => {
  expect(await between(before, after)).toBe(diff)
})

test('sheets are added, removed and renamed, and a formula that follows a new name is no edit', async () => {
  const before = workbook({ Data: stock(), Sum: [['=Data!D10']], Old: [['gone']] })
  const after = workbook({ 'My data': stock(), Sum: [["='My data'!D10"]], New: [['fresh']] })
  expect((await told('a.xlsx', before, after)).split('\n')).toEqual([
    '@@ My data: sheet renamed from "Data" @@',
    '@@ Old: sheet removed, with 1 row @@ row | A',
    '-1 | gone',
    '@@ New: sheet added, with 1 row @@ row | A',
    '+1 | fresh',
  ])
})

test('a formula that gains its value, or is written out in full, is no change', async () => {
  const shared = xlsx(
    '<c><v>2</v></c><c><f t="shared" si="0" ref="B1:C1">a1 * 2</f></c><c><f t="shared" si="0"/></c>',
  )
  const full = xlsx('<c><v>2</v></c><c><f>A1*2</f><v>4</v></c><c><f>B1*2</f><v>8</v></c>')
  expect(await told('a.xlsx', shared, full)).toBe(SILENT)
})

test('a secret is masked by the header above it and by the label beside it', async () => {
  const logins: Grid = [['Logins'], ['Site', 'User', '密码'], ['mail', 'li', 'made-up-one']]
  expect(await between(logins, withCell(logins, 2, 2, 'made-up-two'))).toBe('only redacted values changed')
  expect(await between(logins, [...logins, ['shop', 'bo', 'plainword']])).toMatch(
    /\+4 \| shop \| bo \| \[redacted]$/,
  )
  expect(
    await between(
      [['Host', 'db']],
      [
        ['Host', 'db'],
        ['API key', 'plainword'],
      ],
    ),
  ).toMatch(/API key \| \[redacted]$/)
})

test.each(['Password (new)', 'WiFi密码', '密码（初始）', 'PIN'])(
  '%s marks a secret in each kind of table',
  async (name) => {
    const logins = (value: string, header = name): Grid => [
      ['Site', 'User', header],
      ['mail', 'li', value],
    ]
    const letter = (rows: Grid) =>
      wordBody(
        rows
          .map(
            (cells) =>
              `<w:tr>${cells.map((text) => `<w:tc><w:p>${run(String(text))}</w:p></w:tc>`).join('')}</w:tr>`,
          )
          .join(''),
      )
    const diffs = [
      await between(logins('plainone'), logins('plaintwo')),
      await between(logins('plainone'), logins('plainone', 'Old')),
      await told('a.docx', letter(logins('plainone')), letter(logins('plaintwo'))),
      await told('a.csv', '', csv([['Logins'], ...logins('plainone')])),
    ]
    expect(diffs.join()).not.toContain('plain')
    expect(diffs[2]).toBe('only redacted values changed')
  },
)

test('a row that is struck out whole is one line', async () => {
  const row = (style: number) =>
    xlsx([1, 2, 3].map((value) => `<c s="${style}"><v>${value}</v></c>`).join(''))
  expect(await told('a.xlsx', row(0), row(4))).toBe(
    '@@ 销售: 1 row marked @@ row | A | B | C\n+1 | 1 | 2 | 3 [all struck out; filled yellow]',
  )
})

const csv = (rows: Grid, separator = ',') => `${rows.map((cells) => cells.join(separator)).join('\r\n')}\r\n`
const PRICES = [HEADER, ...ITEMS].map((cells) => cells.slice(0, 3))

test.each([
  ['a.csv', ','],
  ['a.CSV', ';'],
  ['a.tsv', '\t'],
])('%s with %j between values is a table', async (name, separator) => {
  const edited = withCell(PRICES, 2, 2, `"two\nlines${separator} quoted"`).toSpliced(1, 1)
  expect(await told(name, csv(PRICES, separator), `\ufeff${csv(edited, separator)}`)).toMatch(
    /^@@ 1 row deleted @@ row \| Item \| Qty \| Price\n-2 \| Fig \| 1 \| 10\n@@ C2, column "Price", row "Apple" @@\n-15\n\+two ↵ lines.* quoted$/,
  )
})

test('a CSV file that is only quoted anew says so, and one that is no table is compared by line', async () => {
  expect(await told('a.csv', 'a,b\n1,2\n', '"a","b"\n"1","2"\n')).toBe('formatting only')
  expect(await told('a.csv', 'a,b\n1,2\n', 'a,b\n"1,2\n')).toContain('-1,2\n+"1,2')
})

test('whatever is done to a table, each value that came or went is told', async () => {
  await forSeeds(400, async ({ below }) => {
    let count = 0
    const fresh = () => (below(4) ? `v${count++}x` : below(2) ? 'same' : '')
    const before: Grid = Array.from({ length: 1 + below(12) }, () =>
      Array.from({ length: 4 }, () => (below(9) ? fresh() : '')),
    )
    let after = before
    for (let edits = 1 + below(4); edits > 0 && after.length > 0 && after[0].length > 0; edits--) {
      const [rows, row, column] = [after, below(after.length), below(after[0].length)]
      after = [
        () => withCell(rows, row, column, fresh()),
        () => rows.toSpliced(row, 1),
        () => rows.toSpliced(row, 0, rows[0].map(fresh)),
        () =>
          rows.toSpliced(
            row,
            0,
            rows[0].map(() => ''),
          ),
        () => rows.map((cells) => cells.toSpliced(column, 1)),
        () => rows.map((cells) => cells.toSpliced(column, 0, fresh())),
        () => rows.map((cells) => [cells[column], ...cells.toSpliced(column, 1)]),
        () => rows.toReversed(),
      ][below(8)]()
    }
    const diff = await between(before, after)
    const [old, now] = [new Set(before.flat()), new Set(after.flat())]
    for (const value of [...old.symmetricDifference(now)].filter(Boolean)) {
      // A column's header is in the heading that tells of the column.
      const sign = now.has(value) ? '\\+' : '-'
      expect(diff).toMatch(
        new RegExp(`^(?:${sign}.*${value}|@@.*"[^"]*${value}[^"]*" (?:ins|del|add|cle))`, 'm'),
      )
    }
    const trimmed = (rows: Grid) =>
      rows
        .map((cells) => cells.join('\t').trimEnd())
        .join('\n')
        .trimEnd()
    expect(diff.startsWith('@@')).toBe(trimmed(before) !== trimmed(after))
  })
})

test("each heading has a Chinese form, which leaves the person's words alone", () => {
  const headings = EDITS.flatMap(([, , , diff]) =>
    [...diff.matchAll(/^@@ (.*?) @@/gm)].map(([, heading]) => heading),
  )
  for (const heading of [...headings, 'S: sheet added, with 2 rows', 'S: 9 cells changed in column B'])
    expect(localizedHeading(heading).zh.replace(/".*?"/g, '')).not.toMatch(/[a-z]/)
  expect(localizedHeading('row 1!B2, column "1 row added"').zh).toBe('row 1!B2，列 "1 row added"')
})
