import { isSecretFile } from '../../../core/secrets/secret-files.ts'
import type { FileWrite } from '../../../host/index.ts'
import { byAgentOf } from '../authorship/verdict.ts'
import { formatOf, TEXT_MAX_BYTES } from '../../documents/formats.ts'
import type { Finding, Recorder } from '../store/record.ts'
import type { Reading } from '../store/version.ts'
import { statsOf } from './disk.ts'
import { readFile, readingOfBytes, stampOf, unopened } from './read.ts'

/** Undefined for a file that the watcher would not read as plain text. */
function readingOf(path: string, text: string, isSecret: boolean): Reading | undefined {
  const bytes = Buffer.from(text)
  return isSecret || formatOf(path) || bytes.length > TEXT_MAX_BYTES ? undefined : readingOfBytes(bytes, path)
}

/** What the watcher would find, for a file that cannot be known by its text. */
function onDisk(path: string, isSecret: boolean): Pick<Finding, 'reading' | 'stamp'> {
  const stats = statsOf(path)
  const read = stats?.isFile() && (isSecret ? unopened(stats, 'secret') : readFile(path, stats, () => true))
  if (!stats || !read) return { reading: null, stamp: '' }
  return {
    reading: typeof read === 'string' ? unopened(stats, 'binary') : read,
    stamp: stampOf(stats),
  }
}

const isSecretAt = ({ baselines }: Recorder, path: string): boolean =>
  isSecretFile(path) || baselines.get(path)?.version.omission === 'secret'

/** With no stamp, the next look reads the file and compares it with what is recorded here. */
const foundNow = (path: string): Omit<Finding, 'reading'> => ({
  path,
  stamp: '',
  first: Date.now(),
  last: Date.now(),
})

/** Whatever a file held before the agent wrote it, and differs from the baseline, is an outside change. */
function recordEarlier(recorder: Recorder, path: string, reading: Reading): void {
  const finding = { ...foundNow(path), reading, silent: !recorder.baselines.get(path) }
  recorder.record(finding, () => ({ kind: 'outside', author: 'unknown' }))
}

/** For a tool whose result will not say what the file held. */
export function recordBeforeWrite(recorder: Recorder, path: string): void {
  const { reading } = onDisk(path, isSecretAt(recorder, path))
  if (reading?.text !== undefined) recordEarlier(recorder, path, reading)
}

/** Records a file tool's write by its content, not by its time. Whatever the file holds later that differs is an outside change. */
export function recordAgentWrite(
  recorder: Recorder,
  { path, before, after }: FileWrite,
  session: string,
): void {
  const isSecret = isSecretAt(recorder, path)
  const earlier = typeof before === 'string' && readingOf(path, before, isSecret)
  if (earlier) recordEarlier(recorder, path, earlier)
  const reading = typeof after === 'string' ? readingOf(path, after, isSecret) : after
  const finding = { ...foundNow(path), ...(reading === undefined ? onDisk(path, isSecret) : { reading }) }
  recorder.record(finding, ({ isOwn }) => byAgentOf(isOwn(session)))
}
