import { isTestFile } from './file-kinds.ts'
import { invocationsOf, type Dialect, type Invocation } from './invocations.ts'
import {
  BY_GIT_WORD,
  BY_PROGRAM,
  BY_TASK,
  INTERPRETERS,
  PURPOSES,
  TASK_RUNNERS,
  type Purpose,
} from './programs.ts'

/** What a command is for. */
export interface Gist {
  purpose: Purpose
  /** The file, pattern or packages that it concerns. May be empty. */
  subject: string
  /** The part of the command that decided this. */
  program: string
  args: string[]
}

const SCRIPT = /\.(?:[cm]?[jt]sx?|py|rb|php|pl|r|go|sh|ps1|jar|java)$/i
/** Words between a runner and its task, as in `npm run build`, `uv pip install` and `docker compose up`. */
const LEAD_INS = /^(?:run|run-script|exec|dlx|task|pip|compose)$/
/** Options whose value is the next word. */
const VALUED =
  /^(?:-[ABCtgw]|--(?:filter|prefix|cwd|dir|include|exclude|glob|type|registry|index-url|max-count)|-(?:path|include))$/i
const WRAPPING_MAX = 4

const lookUp = (table: [RegExp, Purpose][], word: string): Purpose | undefined =>
  table.find(([pattern]) => pattern.test(word))?.[1]

/** The arguments that are not options. */
const operandsOf = (args: string[]): string[] =>
  args.filter((arg, index) => !arg.startsWith('-') && !VALUED.test(args[index - 1] ?? ''))

const valueOf = (args: string[], option: RegExp): string | undefined =>
  args.find((_arg, index) => option.test(args[index - 1] ?? ''))

function subjectOf(purpose: Purpose, args: string[]): string {
  const operands = operandsOf(args)
  switch (purpose) {
    case 'search':
      return valueOf(args, /^(?:-e|-pattern)$/i) ?? operands[0] ?? ''
    case 'find':
      return valueOf(args, /^-i?name$/) ?? ''
    case 'download':
      return args.find((arg) => /^https?:\/\/|^localhost\b|^127\./.test(arg)) ?? ''
    case 'read':
    case 'list':
    case 'files':
    case 'write':
      return valueOf(args, /^-(?:literal|file)?path$/i) ?? operands.at(-1) ?? ''
    default:
      return ''
  }
}

type Meaning = Pick<Gist, 'purpose' | 'subject'>

const scriptRun = (file: string): Meaning => ({
  purpose: isTestFile(file) ? 'test' : 'script',
  subject: file,
})

function taskRun({ program, args }: Invocation, depth: number): Meaning {
  const operands = operandsOf(args)
  const [task, ...rest] = operands.slice(LEAD_INS.test(operands[0] ?? '') && operands.length > 1 ? 1 : 0)
  if (task === undefined) {
    const purpose =
      program === 'yarn' ? 'install' : program === 'vite' ? 'serve' : program === 'make' ? 'build' : 'other'
    return { purpose, subject: purpose === 'other' ? program : '' }
  }
  const purpose = lookUp(BY_TASK, task)
  if (purpose)
    return {
      purpose,
      subject:
        purpose === 'install' ? rest.filter((word) => /^@?\w[\w@/.=<>~^-]*$/.test(word)).join(' ') : '',
    }
  const inner = meaningOf(nested(task, args.slice(args.indexOf(task) + 1)), depth + 1)
  const isKnown = PURPOSES.indexOf(inner.purpose) <= PURPOSES.indexOf('script')
  return isKnown ? inner : { purpose: 'other', subject: `${program} ${task}` }
}

const nested = (program: string, args: string[]): Invocation => ({ program, args, outputs: [], input: '' })

function interpreterRun({ program, args }: Invocation, depth: number): Meaning {
  const module = valueOf(args, /^-m$/)
  if (module) return meaningOf(nested(module, args.slice(args.indexOf(module) + 1)), depth + 1)
  if (args.includes('--test')) return { purpose: 'test', subject: '' }
  const inline = valueOf(args, /^-(?:l?c|e|command)$/i)
  if (inline !== undefined && program.includes('sh'))
    return gistAt(inline, program.startsWith('p') ? 'powershell' : 'bash', depth + 1)
  const file = inline === undefined ? args.find((arg) => SCRIPT.test(arg)) : undefined
  if (file?.endsWith('manage.py'))
    return taskRun(nested('manage.py', args.slice(args.indexOf(file) + 1)), depth)
  return scriptRun(file ?? '')
}

function meaningOf(invocation: Invocation, depth: number): Meaning {
  const { program, args, outputs } = invocation
  if (depth > WRAPPING_MAX) return { purpose: 'other', subject: program }
  if (
    args.length === 1 &&
    /^(?:--version|--help|-version|-[vV])$/.test(args[0] ?? '') &&
    lookUp(BY_PROGRAM, program) !== 'test'
  )
    return { purpose: 'inspect', subject: '' }
  if (program === 'git') {
    const [word = '', ...rest] = operandsOf(args)
    const purpose = lookUp(BY_GIT_WORD, word) ?? 'git'
    return { purpose, subject: purpose === 'git' ? `git ${word}` : subjectOf(purpose, rest) }
  }
  if (INTERPRETERS.test(program)) return interpreterRun(invocation, depth)
  if (TASK_RUNNERS.test(program)) return taskRun(invocation, depth)
  if (SCRIPT.test(program)) return scriptRun(program)

  const purpose = lookUp(BY_PROGRAM, program) ?? 'other'
  const output = outputs.find((file) => !/^(?:\/dev\/|\$null$|[\d-]$)/.test(file))
  if (output && (purpose === 'read' || purpose === 'nothing')) return { purpose: 'write', subject: output }
  if (program === 'sed' && args.some((arg) => arg.startsWith('-i')))
    return { purpose: 'write', subject: subjectOf('write', args) }
  return { purpose, subject: purpose === 'other' ? program : subjectOf(purpose, args) }
}

function gistAt(command: string, dialect: Dialect, depth: number): Gist {
  let best: Gist = { purpose: 'nothing', subject: '', program: '', args: [] }
  let isFirst = true
  for (const invocation of invocationsOf(command, dialect)) {
    const reading = meaningOf(invocation, depth)
    if (isFirst || PURPOSES.indexOf(reading.purpose) < PURPOSES.indexOf(best.purpose))
      best = { ...reading, program: invocation.program, args: invocation.args }
    isFirst = false
  }
  return best
}

export const gistOf = (command: string, dialect: Dialect): Gist => gistAt(command, dialect, 0)

/** The files that any part of a command writes text into. */
export const writtenBy = (command: string, dialect: Dialect): string[] =>
  invocationsOf(command, dialect)
    .map((invocation) => meaningOf(invocation, 0))
    .flatMap(({ purpose, subject }) => (purpose === 'write' && subject ? subject : []))

export const deletes = ({ program }: Pick<Gist, 'program'>): boolean =>
  /^(?:rm|rmdir|del|remove-item)$/.test(program)

/** True for a command that changes nothing. */
export const onlyLooks = (purpose: Purpose): boolean =>
  PURPOSES.indexOf(purpose) >= PURPOSES.indexOf('search')

/** `grep`, `diff`, `test` and `which` exit with 1 to say "no", and `xargs` passes that on as 123. */
export function isPlainNo({ purpose, program }: Gist, exitCode: number | undefined): boolean {
  const answersByExit = ['search', 'inspect', 'history'].includes(purpose) || /^(?:diff|cmp)$/.test(program)
  return answersByExit && (exitCode === 1 || exitCode === 123)
}
