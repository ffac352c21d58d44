import { hash } from 'node:crypto'
import { isSecretFile } from '../../core/secrets/secret-files.ts'
import { fileName } from '../../core/shell/file-kinds.ts'
import { gistOf, writtenBy, type Gist } from '../../core/shell/gist.ts'
import { isDestructive } from '../../core/shell/harm.ts'
import { invocationsOf } from '../../core/shell/invocations.ts'
import { clip, oneLine } from '../../core/text/format.ts'
import type { Action, ShellAction } from '../../host/index.ts'
import type { Mask } from './masking.ts'
import { variablesIn, withoutValues } from './variables.ts'

const QUOTE_MAX_CHARS = 160
const QUOTE_END_CHARS = 100
const WORDS_MAX = 16
const WORD_MAX_CHARS = 80
/** A pause, and the pipes, options and variables that change no more than how much is printed. */
const INCIDENTAL =
  /^sleep [\d.]+ *(?:&&|;)| *2>&1| *\| *(?:tail|head|cat)\b[^|;&\n]*| +(?:--(?:verbose|debug|quiet|silent)|-vv+)(?!\S)|\b(?:DEBUG|VERBOSE|LOG_?LEVEL|RUST_BACKTRACE)=\S* +/g
const SUBJECT = /^\w*(?:path|file|url|id|query|name): (.*)/im

interface Common {
  /** The command, path, address or tool's name, as a lesson quotes it. */
  target: string
  fingerprint: string
}

export interface ShellAttempt
  extends Common, Pick<ShellAction, 'workdir' | 'background' | 'timeoutMs' | 'escalated'> {
  kind: 'shell'
  /** Equal for the same text, however long, whatever the call's options and however its output is trimmed. */
  digest: string
  /** Its main part. */
  gist: Gist
  /** Every program in it. */
  programs: string[]
  /** The main part's arguments that are no options, with a path cut to its last name. */
  operands: string[]
  /** The environment variables that it sets. These three are missing from lessons of the first release. */
  variables?: string[]
  isDestructive?: boolean
  writesText?: boolean
}

/** A tool call, masked and bounded, as it is kept with a lesson. A rule has its text in place of one. */
export type Attempt =
  | ShellAttempt
  | (Common & { kind: 'read' | 'write' | 'edit' | 'fetch' | 'rule' })
  | (Common & {
      kind: 'tool'
      input: string
      /** The argument that says what the call is about. */ subject?: string
    })

/** Nothing in a quote can end its backticks or pose as the marker of a managed block. */
function quoted(text: string): string {
  const line = oneLine(text.replace(/\p{Cf}/gu, ''))
    .replaceAll('`', "'")
    .replaceAll('<!--', '<! --')
  // The point of a long command is at its end, after its variables and folders.
  return line.length > QUOTE_MAX_CHARS
    ? clip(line, QUOTE_MAX_CHARS - QUOTE_END_CHARS) + line.slice(-QUOTE_END_CHARS).toWellFormed()
    : line
}

/** A script as one line that means the same. */
const joined = (script: string): string =>
  script
    .replace(/^[ \t]*#.*$/gm, '')
    .replace(/\\\r?\n/g, ' ')
    .trim()
    .replace(/(?<![&|;{(,\s]|\b(?:do|then|else))[ \t\r]*\n\s*/g, '; ')

const bounded = (words: string[]): string[] =>
  words.slice(0, WORDS_MAX).map((word) => word.slice(0, WORD_MAX_CHARS))

async function commandOf(action: ShellAction, fingerprint: string, mask: Mask): Promise<ShellAttempt> {
  const { dialect, background, timeoutMs, escalated } = action
  const command = withoutValues(await mask(action.command, { isCommand: true }))
    .trim()
    .replace(/^cd (["']?)\.\1\s*(?:&&|;)\s*/, '')
  const invocations = invocationsOf(command, dialect)
  const gist = gistOf(command, dialect)
  // What goes into a secret file is secret, whatever it looks like.
  const secretFile = invocations
    .flatMap(({ program, args, outputs }) => (program === 'tee' ? args : outputs))
    .find((file) => isSecretFile(`/${file}`))
  const args = secretFile ? [] : gist.args
  const [head = '', ...hereText] = invocations.some(({ input }) => input.trim())
    ? command.split('\n')
    : [command]
  return {
    kind: 'shell',
    target: quoted(secretFile ? `… > ${secretFile}` : hereText.length > 0 ? `${head} …` : joined(head)),
    digest: hash('sha256', oneLine(command.replace(INCIDENTAL, '')), 'base64url'),
    fingerprint,
    gist: { ...gist, subject: '', folder: quoted(gist.folder), args: bounded(args) },
    programs: bounded(invocations.map(({ program }) => program)),
    operands: bounded(
      args.filter((arg) => !arg.startsWith('-')).map((arg) => (arg.includes('://') ? arg : fileName(arg))),
    ),
    variables: bounded(variablesIn(command)),
    isDestructive: isDestructive(action.command, dialect),
    writesText: writtenBy(command, dialect).length > 0,
    workdir: quoted(await mask(action.workdir)) || '.',
    background,
    timeoutMs,
    escalated,
  }
}

/** Undefined for a call that no lesson can be about. */
export async function attemptOf(
  action: Action,
  fingerprint: string,
  mask: Mask,
): Promise<Attempt | undefined> {
  const safe = async (text: string): Promise<string> => quoted(await mask(text))
  const tool = async (name: string, input: string): Promise<Attempt> => ({
    kind: 'tool',
    target: await safe(name),
    input: await safe(input),
    subject: await safe((SUBJECT.exec(input) ?? /: (.*)/.exec(input))?.[1] ?? ''),
    fingerprint,
  })

  switch (action.kind) {
    case 'shell':
      return action.command.trim() ? commandOf(action, fingerprint, mask) : undefined
    case 'read':
    case 'write':
    case 'edit': {
      const path = action.kind === 'read' ? action.path : action.paths[0]
      return path ? { kind: action.kind, target: await safe(path), fingerprint } : undefined
    }
    case 'fetch':
      return { kind: 'fetch', target: await safe(action.url.replace(/[?#].*/s, '')), fingerprint }
    case 'find-files':
    case 'search-text':
      return tool(
        action.kind === 'find-files' ? 'glob' : 'grep',
        `${action.pattern} in ${action.path || '.'}`,
      )
    case 'search-web':
      return tool('web_search', action.query)
    case 'other':
      return tool(action.tool, action.input)
    default:
      return undefined
  }
}
