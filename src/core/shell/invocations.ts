import { win32 } from 'node:path'
import { forEachChild, parse, type SyntaxNode } from 'unbash'

/** Programs that run the rest of their arguments as a command. */
const WRAPPERS =
  /^(?:env|cross-env|timeout|time|nice|nohup|setsid|sudo|exec|command|stdbuf|watch|xargs|npx|bunx|uvx)$/

export type Dialect = 'bash' | 'powershell'

/** One simple command of a script. */
export interface Invocation {
  program: string
  args: string[]
  /** Files that its output is redirected to. */
  outputs: string[]
  /** Those of them that it does not just add to. */
  overwrites: string[]
  /** The text of its here-documents. */
  input: string
  /** Whether the script fails if it does, which is not so before `| tail`, `; echo` or `|| true`. */
  passesOnFailure: boolean
  isInLoop?: boolean
}

interface ShellOptions {
  errexit: boolean
  pipefail: boolean
}

/** The parts of `node` whose failure is its own. */
function decidingParts(node: SyntaxNode, { errexit, pipefail }: ShellOptions): readonly SyntaxNode[] {
  switch (node.type) {
    case 'Script':
    case 'CompoundList':
      return node.commands.slice(errexit ? 0 : -1)
    case 'Statement':
      return node.background ? [] : [node.command]
    case 'AndOr':
      return node.commands.slice(node.operators.lastIndexOf('||') + 1)
    case 'Pipeline':
      return node.prefixes.some(({ type }) => type === 'Negation')
        ? []
        : node.commands.slice(pipefail ? 0 : -1)
    case 'Redirected':
      return [node.command]
    case 'Subshell':
    case 'BraceGroup':
      return [node.body]
    default:
      return []
  }
}

function bashInvocations(script: string): Invocation[] {
  const found: Invocation[] = []
  const options = {
    errexit: /^\s*set -[a-z]*e/.test(script) && !script.includes('set +'),
    pipefail: /(?:^|[;&])\s*set -[a-z -]*o pipefail/m.test(script) && !script.includes('set +'),
  }
  function visit(node: SyntaxNode, passesOnFailure: boolean, isInLoop: boolean): void {
    if (node.type === 'Command' || node.type === 'Redirected') {
      const words =
        node.type === 'Command' ? node.args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text)) : []
      const redirected = (operator: RegExp): string[] =>
        node.redirects.flatMap((each) =>
          each.type === 'Redirect' && operator.test(each.operator) && each.target ? [each.target.value] : [],
        )
      found.push({
        program: node.type === 'Command' ? (node.name?.value ?? '') : '',
        args: words,
        outputs: redirected(/>/),
        overwrites: redirected(/^[^>]*>[^>]*$/),
        input: node.redirects.map((each) => (each.type === 'HereDoc' ? each.body.text : '')).join('\n'),
        passesOnFailure,
        ...(isInLoop && { isInLoop }),
      })
    }
    const deciding = new Set(passesOnFailure ? decidingParts(node, options) : [])
    forEachChild(node, (child) =>
      visit(child, deciding.has(child), isInLoop || /For$|^While$/.test(node.type)),
    )
  }
  try {
    visit(parse(script), true, false)
  } catch {
    // Nested deeper than the stack. What was found until then still stands.
  }
  return found
}

/** There is no PowerShell parser for Node. Quotes, separators and redirections are enough to find programs and files. */
function powershellInvocations(script: string): Invocation[] {
  const statements: string[][] = [[]]
  let hiddenUpTo = 0
  for (const [token] of script
    .trim()
    .matchAll(/\d>&\d|&&|"[^"]*"|'[^']*'|>>?|[;|&\n{}]|[^\s"';|&>{}(),]+/g)) {
    if (/^(?:[;|&\n{}]|&&)$/.test(token)) {
      if (token !== '&&') hiddenUpTo = statements.length
      statements.push([])
    } else if (!/^\d>&/.test(token)) statements.at(-1)?.push(token.replace(/^(["'])([^]*)\1$/, '$2'))
  }
  return statements.map(([program = '', ...args], place) => ({
    program,
    args,
    outputs: args.filter((_arg, index) => args[index - 1]?.startsWith('>')),
    overwrites: args.filter((_arg, index) => args[index - 1] === '>'),
    input: '',
    passesOnFailure: place >= hiddenUpTo,
  }))
}

function unwrapped(invocation: Invocation): Invocation {
  const program = win32
    .basename(invocation.program)
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat)$/, '')
  // Its options, variables and durations come before the command.
  const start = WRAPPERS.test(program)
    ? invocation.args.findIndex((arg) => !/^(?:-|\w+=|[\d.]+[smhd]?$)/.test(arg))
    : -1
  const [inner, ...args] = start < 0 ? [] : invocation.args.slice(start)
  return inner === undefined ? { ...invocation, program } : unwrapped({ ...invocation, program: inner, args })
}

/** The simple commands of a script, in order. Programs are given by their bare name in lower case. */
export function invocationsOf(text: string, dialect: Dialect): Invocation[] {
  return (dialect === 'bash' ? bashInvocations(text) : powershellInvocations(text)).map(unwrapped)
}
