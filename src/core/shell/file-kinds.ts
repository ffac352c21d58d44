import { win32 } from 'node:path'

/** The last part of a path, whichever system's separators it has. */
export const fileName = (path: string): string => win32.basename(path)

const TEST_NAME =
  /(?:^|[_.-])(?:tests?|specs?|e2e|conftest|repro(?:duce|duction)?|edge[_-]cases?)(?:[_.-]|\d|$)/i
const TEST_CLASS = /[a-z](?:Tests?|Spec)\.\w+$/
/** Only the nearest folders count: a whole project may lie in a folder called "test". */
const TEST_FOLDER = /(?:^|[/\\])(?:tests?|__tests__|specs?|e2e)[/\\](?:[^/\\]+[/\\])?[^/\\]+$/

/** A test, or a script that reproduces a fault. */
export function isTestFile(path: string): boolean {
  const name = fileName(path)
  return TEST_NAME.test(name) || TEST_CLASS.test(name) || TEST_FOLDER.test(path)
}
