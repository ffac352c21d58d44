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
  /** Whether the command fails if that part does. */
  passesOnFailure: boolean
  /** Nothing runs after that part. */
  isLast: boolean
  /** Lines of its output may have been dropped, other than the first ones. */
  isFiltered: boolean
  /** How many parts have that purpose. A loop counts as many. */
  runs: number
  /** A later part edits files. */
  editsLater: boolean
  /** Where a `cd` before it leads. */
  folder: string
}

const SCRIPT = /\.(?:[cm]?[jt]sx?|py|rb|php|pl|r|go|sh|ps1|jar|java)$/i
/** Words between a runner and its task, as in `npm run build`, `uv pip install` and `docker compose up`. */
const LEAD_INS = /^(?:run|run-script|exec|dlx|task|pip|compose)$/
/** Options whose value is the next word. */
const VALUED =
  /^(?:-[ABCtgw]|--(?:filter|prefix|cwd|dir|include|exclude|glob|type|registry|index-url|max-count)|-(?:path|include))$/i
const FILTERS = /^(?:head|[ef]?grep|rg|sed|awk|findstr|select-string|select-object)$/
const WRAPPING_MAX = 4
const LOOP_RUNS = 1000

const lookUp = (table: [RegExp, Purpose][], word: string): Purpose | undefined =>
  table.find(([pattern]) => pattern.test(word))?.[1]

/** The arguments that are not options. */
export const operandsOf = (args: string[]): string[] =>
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

type Meaning = Pick<Gist, 'purpose' | 'subject'> & Partial<Gist>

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
  // By GNU's standards, `make check` runs the tests.
  const purpose = program === 'make' && task === 'check' ? 'test' : lookUp(BY_TASK, task)
  if (purpose)
    return {
      purpose,
      subject:
        purpose === 'install'
          ? rest.filter((word) => /^@?[\p{L}\p{N}_][\p{L}\p{N}_@/.=<>~^-]*$/u.test(word)).join(' ')
          : '',
    }
  const inner = meaningOf(nested(task, args.slice(args.indexOf(task) + 1)), depth + 1)
  const isKnown = PURPOSES.indexOf(inner.purpose) <= PURPOSES.indexOf('script')
  return isKnown ? inner : { purpose: 'other', subject: `${program} ${task}` }
}

const nested = (program: string, args: string[]): Invocation => ({
  program,
  args,
  outputs: [],
  overwrites: [],
  input: '',
  passesOnFailure: true,
})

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

export const editsInPlace = ({ program, args }: Pick<Invocation, 'program' | 'args'>): boolean =>
  /^(?:g?sed|perl)$/.test(program) && args.some((arg) => /^-[nprE]*i|^--in-place/.test(arg))

/** The script follows `-e` or `-f`, or else is the first operand. */
function filesEditedBy(args: string[]): string[] {
  const isScript = (index: number): boolean => /^-[a-zE]*[ef]$|^--expression$/.test(args[index - 1] ?? '')
  const words = args.filter((arg, index) => arg !== '' && !arg.startsWith('-') && !isScript(index))
  return words
    .slice(args.some((_arg, index) => isScript(index)) ? 0 : 1)
    .filter((word) => !/^\{\}$|\$/.test(word))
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
  if (editsInPlace(invocation)) return { purpose: 'write', subject: filesEditedBy(args).join(', ') }
  if (INTERPRETERS.test(program)) return interpreterRun(invocation, depth)
  if (TASK_RUNNERS.test(program)) return taskRun(invocation, depth)
  if (SCRIPT.test(program)) return scriptRun(program)

  const purpose = lookUp(BY_PROGRAM, program) ?? 'other'
  const output = outputs.find((file) => !/^(?:\/dev\/|\$null$|[\d-]$)/.test(file))
  if (output && (purpose === 'read' || purpose === 'nothing')) return { purpose: 'write', subject: output }
  if (program === 'find' && args.includes('-delete')) return { purpose: 'files', subject: '', program: 'rm' }
  const [, inner, ...rest] =
    program === 'find' && args.includes('-exec') ? args.slice(args.indexOf('-exec')) : []
  if (inner) return { program: inner, ...meaningOf(nested(inner, rest), depth + 1), subject: '' }
  return { purpose, subject: purpose === 'other' ? program : subjectOf(purpose, args) }
}

const NOTHING: Gist = {
  purpose: 'nothing',
  subject: '',
  program: '',
  args: [],
  passesOnFailure: true,
  isLast: true,
  isFiltered: false,
  runs: 1,
  editsLater: false,
  folder: '',
}

function gistAt(command: string, dialect: Dialect, depth: number): Gist {
  const invocations = invocationsOf(command, dialect)
  const meanings = invocations.map((invocation) => meaningOf(invocation, depth))
  const purpose = PURPOSES.find((each) => meanings.some((meaning) => meaning.purpose === each))
  const place = meanings.findIndex((meaning) => meaning.purpose === purpose)
  const [main, meaning, later] = [invocations[place], meanings[place], invocations.slice(place + 1)]
  if (!main || !meaning) return NOTHING
  return {
    program: main.program,
    args: main.args,
    folder: invocations.slice(0, place).findLast(({ program }) => program === 'cd')?.args[0] ?? '',
    ...meaning,
    // Of two test runs in one command, either may be the one that fails.
    passesOnFailure: meanings.every(
      (each, index) =>
        each.purpose !== purpose || (invocations[index]?.passesOnFailure && each.passesOnFailure !== false),
    ),
    runs: meanings.reduce(
      (sum, each, index) =>
        sum + (each.purpose === purpose ? (invocations[index]?.isInLoop ? LOOP_RUNS : (each.runs ?? 1)) : 0),
      0,
    ),
    editsLater: later.some(editsInPlace),
    isLast: later.length === 0 && meaning.isLast !== false,
    isFiltered:
      meaning.isFiltered === true ||
      main.outputs.some((file) => !/^\d$/.test(file)) ||
      later.some(({ program }) => FILTERS.test(program)),
  }
}

export const gistOf = (command: string, dialect: Dialect): Gist => gistAt(command, dialect, 0)

/** The files that any part of a command writes text into, to judge by its words. */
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
