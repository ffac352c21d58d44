// What well-known programs print when they end.

import { stripVTControlCharacters } from 'node:util'

/** Programs complain at the start or at the end. */
const EDGE_CHARS = 2000

export const edgesOf = (text: string): string =>
  stripVTControlCharacters(
    text.length > 2 * EDGE_CHARS ? `${text.slice(0, EDGE_CHARS)}\n${text.slice(-EDGE_CHARS)}` : text,
  ).replaceAll('\r', '')

/** Matches a line that begins with any of the patterns. */
const lineOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(`^[ \\t]*(?:${patterns.map(({ source }) => source).join('|')})`, 'm')

export const RED_TESTS = lineOf(
  /[#ℹ] (?:fail|cancelled) [1-9]|✖ failing tests:|not ok \d(?!.*# (?:TODO|SKIP))/, // Node, TAP, Bats
  /(?:Tests|Test Suites|Test Files):? .*\b[1-9]\d* failed|Errors +[1-9]\d* errors?$/, // Jest, Vitest
  /(?:=+ )?(?:\d+ [a-z ]+, )*[1-9]\d* (?:tests? )?(?:fail(?:ed|ing|ures?)?|uncaught exceptions?)\b/, // pytest, Mocha, AVA, Bun, Playwright, RSpec, Gradle
  /(?:=+ )?(?:\d+ [a-z]+, )*[1-9]\d* errors?(?: in [\d.]+s|, \d+ skips| occurred outside)/, // pytest, Minitest, RSpec
  /(?:--- )?FAIL(?:ED)?\b|test result: FAILED|(?:FAILURES|ERRORS|Failed)!/, // Go, unittest, Deno, Cargo, PHPUnit, .NET
  /(?:\[\w+\] )?Tests run:.*(?:Failures|Errors): [1-9]|Tests Passed: \d+, Failed: [1-9]/, // Maven, Pester
  /\d+% tests passed, [1-9]/, // CTest
)

/** The summary of a whole run. */
export const GREEN_TESTS = lineOf(
  /[#ℹ] pass [1-9]\d*\n[#ℹ] fail 0$/,
  /(?:Test Suites:|Test Files) .*\b\d+ passed.*\n\s*Tests:? .*\b[1-9]\d* passed/,
  /(?:=+ )?[1-9]\d* passed(?:, \d+ [a-z]+)* in [\d.]+s/,
  /Ran [1-9]\d* tests? in .*\n\nOK(?! \(skipped)/,
  /[1-9]\d* examples?, 0 failures|[1-9]\d* runs, \d+ assertions, 0 failures, 0 errors/,
  /OK \([1-9]\d* tests?,|100% tests passed|ok \| [1-9]\d* passed/,
  /[1-9]\d* pass\n(?: *\d+ \w+\n)* *0 fail$|Tests Passed: [1-9]\d*, Failed: 0/,
)

/** A line for one part of a run, or one that stands apart from the count of failures. */
export const GREEN_PART = lineOf(
  /ok {1,3}\t\S+\t(?!.*no tests to run)|test result: ok\. [1-9]|Passed! +- Failed: +0/,
  /[1-9]\d* (?:tests? )?pass(?:ing|ed\b(?! \())|(?<=\n\n *)[1-9]\d* passed \(|(?:\[\w+\] )?Tests run: [1-9]\d*, Failures: 0, Errors: 0/,
  /> Task \S*:test(?: UP-TO-DATE)?$[^]*^BUILD SUCCESSFUL|congratulations :\)|1\.\.(?<planned>\d+)$[^]*^ok \k<planned>\b(?! # skip)/,
)

export const NO_TESTS = lineOf(
  /[#ℹ] pass 0$|0 pass(?:ing)?\b|0 examples|0 runs|Ran 0 tests|ok \| 0 passed|test result: ok\. 0 passed/,
  /No tests? (?:were |files )?(?:found|executed|to run)|\[INFO\] No tests to run|\? +\t\S+\t\[no test files\]/,
  /Tests:? +\d+ (?:skipped|todo)(?:, \d+ total| \(\d+\))$|(?:=+ )?\d+ skipped in |ok .*\[no tests to run\]|1\.\.0|> Task \S*:test NO-SOURCE/,
)

/** The program, or the task that it was to run, is not there. */
export const NOT_STARTED =
  /command not found|: not found$|未找到命令|is not recognized as|不是内部或外部命令|无法将“.*”项识别为|: No module named|Missing script|ERR_PNPM_NO_|Command ".*" not found|No rule to make target|no test specified|enoent Could not read package\.json/m

/** What a task runner adds when its task has failed. */
export const TASK_FAILED = lineOf(
  /npm (?:error|ERR!)|\W?ELIFECYCLE|\W?ERR_PNPM_|error Command failed|error: script ".*" exited/,
  /g?make(?:\[\d+\])?: \*\*\*|(?:\[\w+\] )?BUILD FAIL|ninja: build stopped|Build FAILED|evaluation failed/,
)

export const COMPLAINT = lineOf(
  /Traceback \(|[\w.]*(?:Error|Exception)(?: \[\w+\])?(?::|$)|at .*:\d+:\d+\)?(?: \{)?$|.*\(\w+Error\)$|Node\.js v\d|code: 'ERR_|panic:|.* panicked at/,
  /(?:✘ )?\[?(?:error|ERROR|fatal)(?:\[\w+\])?(?:[:\]]| during build| in )|错误：|致命错误：|! \[(?:remote )?rejected\]/,
  /\S.{0,200}\berror(?: [A-Z]+\d+)?: |\S+\.go:\d+:\d+: |✖ \d+ problems? \([1-9]|Found [1-9]\d* errors?(?!.*\b0 remaining)/,
  /.*(?:Build failed|Failed to compile|compiled with \d+ errors?)|nothing (?:added )?to commit|no changes added to commit|无文件要提交/,
  /(?:husky|pre-commit)\b.*(?:failed|exited)|\S.*\.{5}Failed$|Aborting commit/,
)

/** What a program that builds, checks, installs or hands in prints only when it has worked. */
export const WORKED = lineOf(
  /(?:✓ )?[Bb]uilt in \d|.*[Cc]ompiled successfully|Finished .*target\(s\)|(?:\[\w+\] )?BUILD SUCCESS|Build succeeded|⚡ Done in/,
  /All checks passed|Success: no issues found|All matched files use Prettier/,
  /(?:added|changed) \d+ packages?|up to date|Already up.to.date|Successfully installed|Done in [\d.]+m?s/,
  /\[\S+ (?:\(.*\) )?[\da-f]{7,}\] |\d+ files? changed, |(?:create|delete) mode \d|rename .*%\)$|mode change \d|[\da-f]{7,}\.\.[\da-f]{7,} +\S+ -> |\* \[new (?:branch|tag)\]|Everything up-to-date/,
)
