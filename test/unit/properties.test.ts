import { existsSync, readFileSync } from 'node:fs'
import { relative } from 'node:path'
import { expect, test } from 'vitest'
import { redact } from '../../src/core/secrets/redact.ts'
import { clip } from '../../src/core/text/format.ts'
import { fold } from '../../src/features/lens/fold.ts'
import { withBlock } from '../../src/features/lessons/block.ts'
import { netChanges } from '../../src/features/trail/pending/changes.ts'
import { markAsData } from '../../src/host/delivery/messages.ts'
import { actionOf } from '../../src/host/versions/actions.ts'
import { watched } from '../support/engine.ts'
import { forSeeds } from '../support/property.ts'
import { look } from './lens/turns.ts'

const PIECES = [
  'a',
  'word',
  ' ',
  '\n',
  '\r\n',
  '\t',
  '中文',
  '。',
  '👨‍👩‍👧',
  '🇨🇳',
  'e\u0301',
  '"',
  '<b>',
  '$&',
  '\\',
  '{{x}}',
]
const graphemesOf = (text: string) => [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment)

test('any run of changes to a path comes to a chain from its first state to its last, each link with one author only if it had one', () =>
  forSeeds(2000, ({ many, pick }) => {
    const states = [pick([null, 'a']), ...many(8, () => pick([null, 'a', 'b', 'c']))].filter(
      (state, at, all) => at === 0 || state !== all[at - 1],
    )
    const changes = states.slice(1).map((state, at) => {
      const [known, current] = [states[at], state].map((hash) => hash && { hash })
      return {
        path: 'p',
        known,
        current,
        link: null,
        rows: [at],
        isTyped: pick([true, undefined, undefined]),
        since: at * pick([1, 1000]),
        at,
        author: pick(['user', 'user', 'unknown', 'other-session']),
      }
    })
    const net = netChanges(changes)
    const hashes = [states[0], ...net.map(({ current }) => current?.hash ?? null)]
    expect(net.map(({ known }) => known?.hash ?? null)).toEqual(hashes.slice(0, -1))
    expect(hashes.at(-1)).toBe(states.at(-1))
    expect(net.length === 0).toBe(states[0] === states.at(-1))
    for (const { author, rows, isTyped = false } of net) {
      expect(isTyped).toBe(rows.some((row) => changes[row].isTyped))
      const authors = new Set(rows.map((row) => changes[row].author))
      expect(author).toBe(authors.size > 1 ? 'unknown' : [...authors][0])
    }
  }))

test(
  'after any writes, moves and deletions on disk, exactly the paths that differ are waiting',
  { timeout: 120_000 },
  () =>
    forSeeds(12, async ({ below, pick }) => {
      const names = ['a.txt', 'b.txt', 'c.txt', 'd.txt']
      const trail = await watched({ 'a.txt': 'one\n', 'b.txt': 'two\n' })
      const contents = () =>
        names.map((name) => existsSync(trail.at(name)) && readFileSync(trail.at(name), 'utf8'))
      const before = contents()
      for (let step = 0; step < 10; step++) {
        const [name, other] = [pick(names), pick(names)]
        const action = existsSync(trail.at(name)) ? below(3) : 0
        if (action === 0) trail.write({ [name]: pick(['one\n', 'two\n', `new ${step}\n`]) })
        else if (action === 1) trail.move(name, other)
        else trail.remove(name)
        if (below(2)) await trail.settle()
      }
      async function waiting() {
        await trail.settle()
        const paths = (await trail.view()).pending.flatMap(({ from, path }) => (from ? [from, path] : path))
        return paths.map((path) => relative(trail.workspace, path)).toSorted()
      }
      await expect.poll(waiting).toEqual(names.filter((_name, at) => contents()[at] !== before[at]))
    }),
)

test('the lens folds any events, in any order, to a view that is in bounds, honest about its end and the same each time', () =>
  forSeeds(400, ({ many, pick, below, text }) => {
    const callId = () => pick(['1', '2', '3'])
    const tools = [
      'bash',
      'read',
      'write',
      'edit',
      'grep',
      'subagent',
      'ask_user_question',
      'run_code',
      'unheard_of',
    ]
    const args = () => ({
      command: pick(['npm test', 'ls | wc', '((', text(PIECES, 9)]),
      file_path: text(PIECES, 5),
    })
    const makers = [
      ...Array(4).fill(() => ({
        type: 'tool-called',
        callId: callId(),
        action: actionOf(pick(tools), args()),
        fingerprint: callId(),
      })),
      ...Array(3).fill(() => ({
        type: 'tool-finished',
        callId: callId(),
        failed: below(3) === 0,
        text: text(PIECES, 20),
      })),
      () => ({
        type: 'todos',
        todos: many(5, () => ({ title: text(PIECES, 6), status: pick(['pending', 'active', 'done']) })),
      }),
      () => ({ type: pick(['prompt', 'reply']), messageId: 'm', text: text(PIECES, 30), reasoning: '' }),
      () => ({ type: pick(['approval-asked', 'approval-decided']), approvalId: callId(), tool: 'bash' }),
      () =>
        pick([
          { type: 'step-started' },
          { type: 'retry', attempt: 1, delayMs: 500, rateLimited: true },
          { type: 'turn-started' },
        ]),
      () =>
        below(4)
          ? { type: 'drafting' }
          : { type: 'turn-ended', outcome: pick(['done', 'stopped', 'failed', 'cut-short']) },
    ]
    let at = 0
    const events = [{ type: 'turn-started' }, ...many(60, () => pick(makers)())].map((event) => ({
      ...event,
      at: (at += below(3000)),
    }))
    let [turn, outcome] = [undefined, undefined] as any[]
    for (const event of events) {
      const [earlier, copy] = [turn, structuredClone(turn)]
      turn = fold(turn, event)
      expect(earlier).toEqual(copy)
      outcome = event.type === 'turn-started' ? undefined : (outcome ?? event.outcome)
      const { percent, state } = look(turn, { now: event.at, language: pick(['en', 'zh']) })
      expect(percent >= 0 && percent <= (outcome === 'done' ? 100 : 99)).toBe(true)
      expect(outcome !== undefined && ['working', 'waiting'].includes(state)).toBe(false)
    }
    expect(events.reduce(fold, undefined)).toEqual(turn)
  }))

test('redaction removes a key wherever it stands, keeps the lines, is stable, and leaves other text alone', () =>
  forSeeds(500, async ({ pick, text }) => {
    const plain = () => text(PIECES, 15)
    const body = Array.from({ length: 36 }, () => pick('abcdefXYZ0123456789'.split(''))).join('')
    const [before, after] = [plain(), plain()]
    const raw = `${before}${pick([' ', '\n', '是', '"', '=', '('])}${pick(['sk-', 'ghp_', 'Bearer ', '--password=', 'API_KEY='])}${body}${pick([' ', '\n', '。', '"'])}${after}`
    const clean = await redact(raw)
    expect(clean).not.toContain(body.slice(8, 20))
    expect(clean.split('\n')).toHaveLength(raw.split('\n').length)
    expect([await redact(clean), await redact(before + after)]).toEqual([clean, before + after])
  }))

test('no text closes the markers around data', () =>
  forSeeds(500, async ({ text }) => {
    const marked = await markAsData(
      'test',
      text([...PIECES, '<', '</', '＜', 'tandem-data', 'TANDEM', '>', '\u200b', '\0', '\ud83d'], 30),
    )
    expect([marked.match(/[<＜][\s\u200b/]*tandem/gi)?.length, marked.isWellFormed()]).toEqual([2, true])
  }))

test('clipping keeps within its limit, cuts only between characters, and keeps as many as fit', () =>
  forSeeds(3000, ({ text, below }) => {
    const [whole, limit] = [text(PIECES, 20), 1 + below(40)]
    let kept = ''
    for (const grapheme of graphemesOf(whole)) {
      if (kept.length + grapheme.length >= limit) break
      kept += grapheme
    }
    expect(clip(whole, limit)).toBe(whole.length <= limit ? whole : `${kept}…`)
  }))

test('the managed block can be rewritten any number of times, and leaves the very same text when it goes', () =>
  forSeeds(3000, ({ text, many, pick }) => {
    const original =
      pick(['', '', '\uFEFF']) + text([...PIECES, '\n\n', '# Title\n', '\r', '<!-- note -->'], 12)
    const lines = () => [`- ${text(['a', '中', '$&', ' '], 5)}`, ...many(3, () => '- more')]
    const last = lines()
    const rewritten = [...many(3, lines), last].reduce(withBlock, original)
    expect(rewritten).toBe(withBlock(original, last))
    expect(withBlock(rewritten, [])).toBe(original)
  }))
