// Where a command can be writing at all.

import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { invocationsOf, type Invocation } from '../../../core/shell/invocations.ts'
import { expandPath, isWithin, realPath, withOwnLink } from '../../../core/storage/paths.ts'
import type { ShellCommand } from '../../../host/index.ts'
import { fromCommandOn } from './git-calls.ts'
import { CHANGES_FOLDER, READERS, WORDS_MAX } from './targets.ts'

/** These write the paths that they are given, which need not exist. */
const FILE_UTILITIES = /^(?:rm|rmdir|mv|cp|ln|touch|mkdir|tee|chmod|truncate)$/
/** These rewrite the files and folders that they are given. */
const REWRITERS =
  /^(?:sed|prettier|black|isort|ruff|autopep8|gofmt|goimports|rustfmt|clang-format|shfmt|dos2unix|biome|eslint)$/
/** These write nothing of their own, though they may hand paths on. */
const PASSIVE =
  /^(?:|true|false|:|wait|exit|set|export|read|date|pwd|seq|sort|uniq|cut|tr|ps|which|fd|\[\[|start-sleep)$/
const LISTERS = /^(?:grep|rg|find|fd|ls|git)$/
const GIT_READS = /^(?:status|diff|log|show|blame|grep|ls-files|rev-parse|branch|fetch|push|add)$/

const operandsOf = ({ args }: Invocation): string[] =>
  args.filter((arg) => arg && !arg.startsWith('-')).slice(0, WORDS_MAX)

function isReader({ program, args }: Invocation): boolean {
  if (program === 'git') return GIT_READS.test(fromCommandOn(args)[0] ?? '')
  if (program === 'find') return !args.some((arg) => /^-(?:exec|ok|delete|fprint)/.test(arg))
  return (READERS.test(program) && program !== 'source' && program !== '.') || PASSIVE.test(program)
}

/** A pattern stands for the folder before its first wildcard, and a variable for any place. */
const fixedPart = (word: string): string => word.replace(/[^/\\]*[*?{$`].*/s, '') || '.'

/** Returns the test of whether a command can write a path of a watched root. In doubt it can, in the roots where it runs. */
export function reachOf(command: ShellCommand): (path: string, root: string) => boolean {
  const invocations = command.dialect === 'program' ? [] : invocationsOf(command.text, command.dialect)
  /** The folders in which any program runs, and the places that the others are given. */
  const [anywhereAround, given, read]: [string[], string[], string[]] = [[], [], []]
  let folder = realPath(command.workdir)
  let isHandedPaths = false
  if (invocations.length === 0) anywhereAround.push(folder)

  for (const invocation of invocations) {
    const located = (word: string): string[] => withOwnLink(resolve(folder, expandPath(fixedPart(word))))
    const operands = operandsOf(invocation)
    // A pattern that a lister is given beside a folder is what to look for in it.
    const isSearched = (word: string): boolean =>
      LISTERS.test(invocation.program) &&
      word !== fixedPart(word) &&
      operands.some((other) => other === fixedPart(other) && located(other).some(existsSync))
    const existing = operands
      .filter((word) => !/^s[^\p{L}\p{N}_.-]|[$`]/u.test(word) && !isSearched(word))
      .flatMap(located)
      .filter(existsSync)
    given.push(...invocation.outputs.flatMap(located))
    if (CHANGES_FOLDER.test(invocation.program)) folder = located(operands.at(-1) ?? '~')[0] ?? folder
    else if (isReader(invocation))
      read.push(...(LISTERS.test(invocation.program) ? (existing.length > 0 ? existing : [folder]) : []))
    else if (FILE_UTILITIES.test(invocation.program) && operands.length > 0)
      given.push(...operands.flatMap(located))
    else if (!FILE_UTILITIES.test(invocation.program) && !REWRITERS.test(invocation.program)) {
      anywhereAround.push(folder)
      given.push(...existing)
    } else if (existing.length > 0) given.push(...existing)
    else {
      isHandedPaths = true
      if (read.length === 0) read.push(folder)
    }
  }

  const places = [...given, ...anywhereAround, ...(isHandedPaths ? read : [])]
  return (path, root) =>
    anywhereAround.some((each) => isWithin(root, each)) ||
    places.some((place) => isWithin(place, path) || isWithin(path, place))
}
