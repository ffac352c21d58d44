// One look, from the paths that were asked for to the vision model's account of them.

import { reasonOf, Refusal } from '../../core/runtime/errors.ts'
import type { Scope } from '../../core/runtime/scope.ts'
import { redact } from '../../core/secrets/redact.ts'
import { clip } from '../../core/text/format.ts'
import type { Models } from '../../host/index.ts'
import { ask, type ModelAnswer, type Question } from './ask-model.ts'
import type { AuditEntry } from './audit.ts'
import { keyOf, type Cache } from './cache.ts'
import { pagesOf, regionOf, timesOf } from './choice.ts'
import { locate, type Reach } from './confinement.ts'
import { chooseModel, idOf } from './model-choice.ts'
import { PICTURES_MAX, type Choice, type Prepared } from './pictures/contract.ts'
import type { Pictures } from './pictures/index.ts'
import { refuseOver } from './pictures/limits.ts'
import { questionOf, type Preset } from './question.ts'
import { createRequestDedupe } from './request-dedupe.ts'
import type { VisionSettings } from './settings.ts'

const PROMPT_MAX_CHARS = 8000
const TEST_QUESTION = 'Name the two shapes and their colours, in one short sentence.'

export interface DescribeRequest {
  paths: string[]
  prompt?: string | undefined
  preset?: Preset | undefined
  pages?: string | undefined
  frames?: number | undefined
  at?: string | undefined
  region?: string | undefined
}

export interface Requester extends Pick<AuditEntry, 'via' | 'sessionId'> {
  reach: Reach
  signal: AbortSignal
  /** In place of the settings, for this look. */
  overrides?: Partial<Pick<VisionSettings, 'model' | 'maxSide' | 'maxChars' | 'timeoutSec' | 'retries'>> & {
    useCache: boolean
  }
}

/** The account is redacted and bounded, but not to be trusted. */
export interface DescribeResult {
  model: string
  text: string
  /** For each file, what it is and what of it was shown. */
  abouts: string[]
  isCached?: boolean
}

export interface Describer {
  describe: (request: DescribeRequest, requester: Requester) => Promise<DescribeResult>
  /** Asks about a picture of our own, past the cache. */
  test: (inChinese: boolean) => Promise<DescribeResult>
}

interface DescriberOptions {
  scope: Scope
  models: Models
  pictures: Pictures
  cache: Cache
  settings: () => VisionSettings
  audit: (entry: AuditEntry) => void
}

export function choiceOf({ paths, prompt = '', pages, frames, at, region }: DescribeRequest): Choice {
  refuseOver(PICTURES_MAX, paths.length)
  if (paths.length === 0) throw new Refusal({ en: 'Give at least one path.', zh: '请至少提供一个路径。' })
  if (prompt.length > PROMPT_MAX_CHARS)
    throw new Refusal({
      en: `The prompt is over ${PROMPT_MAX_CHARS} characters.`,
      zh: `问题超过 ${PROMPT_MAX_CHARS} 个字符。`,
    })
  if (frames !== undefined && !(Number.isInteger(frames) && frames >= 1))
    throw new Refusal({ en: 'frames must be a whole number from 1.', zh: 'frames 必须是不小于 1 的整数。' })
  return {
    frames,
    pages: pages ? pagesOf(pages) : undefined,
    at: at ? timesOf(at) : undefined,
    region: region ? regionOf(region) : undefined,
  }
}

/** By number and not by name, which the vision model has no need of, and which would defeat the cache. */
const labelsOf = (files: Prepared[]): string[] =>
  files.flatMap(({ pictures }, index) =>
    pictures.map(({ label }) => [files.length > 1 && `File ${index + 1}`, label].filter(Boolean).join(', ')),
  )

export function createDescriber({
  scope,
  models,
  pictures,
  cache,
  settings,
  audit,
}: DescriberOptions): Describer {
  const share = createRequestDedupe<ModelAnswer>()

  /** Runs `work`, which fills in the entry as it goes, and logs it however that ends. */
  async function audited(
    entry: AuditEntry,
    signal: AbortSignal,
    work: () => Promise<DescribeResult>,
  ): Promise<DescribeResult> {
    const startedAt = Date.now()
    try {
      return await work()
    } catch (error) {
      Object.assign(entry, { reason: reasonOf(error).en }, signal.aborted && { outcome: 'stopped' })
      throw error
    } finally {
      audit({ ...entry, durationMs: Date.now() - startedAt })
    }
  }

  async function answer(
    question: Question,
    entry: AuditEntry,
    signal: AbortSignal,
    values: VisionSettings,
    key?: string,
  ): Promise<string> {
    Object.assign(entry, {
      model: idOf(question.route),
      pictures: question.pictures.length,
      outcome: 'failed',
    })
    let tokens: number | undefined
    async function fresh(stop: AbortSignal): Promise<ModelAnswer> {
      const raw = await ask(models, question, values, stop)
      const account = { ...raw, text: await redact(raw.text.trim()) }
      tokens = raw.tokens
      if (key && !scope.closed) cache.put(key, account)
      return account
    }
    const { text, isCutOff } = key
      ? (cache.get(key) ?? (await share(key, fresh, signal)))
      : await fresh(signal)
    Object.assign(entry, { outcome: tokens === undefined ? 'cached' : 'answered', tokens })
    const { maxChars } = values
    return isCutOff || text.length > maxChars
      ? `${clip(text, maxChars)}\n[Cut off here. Ask about fewer pages, or a region.]`
      : text
  }

  return {
    describe(request, { via, sessionId, reach, signal: stop, overrides }) {
      const values = { ...settings(), useCache: true, ...overrides }
      const entry: AuditEntry = {
        via,
        sessionId,
        paths: request.paths.slice(0, 2 * PICTURES_MAX),
        outcome: 'refused',
      }
      const signal = AbortSignal.any([stop, scope.signal])
      return audited(entry, signal, async () => {
        const choice = choiceOf(request)
        entry.files = request.paths.map((path) => locate(path, reach))
        const route = await chooseModel(models, values.model, sessionId)
        const maxSide = Math.min(values.maxSide, models.maxPictureSide())
        const files = await pictures.prepare(
          { ...choice, files: entry.files, maxSide },
          request.paths,
          signal,
        )
        const question = {
          route,
          labels: labelsOf(files),
          pictures: files.flatMap((file) => file.pictures),
          text: await redact(questionOf(request.preset, request.prompt)),
        }
        const text = await answer(
          question,
          entry,
          signal,
          values,
          values.useCache ? keyOf(question) : undefined,
        )
        return {
          model: idOf(route),
          text,
          abouts: files.map(({ about }) => about),
          isCached: entry.outcome === 'cached',
        }
      })
    },
    test(inChinese) {
      const entry: AuditEntry = { via: 'test', outcome: 'refused' }
      return audited(entry, scope.signal, async () => {
        const route = await chooseModel(models, settings().model)
        const text = inChinese ? `${TEST_QUESTION} Answer in Chinese.` : TEST_QUESTION
        const question = { route, labels: [], pictures: [await pictures.sample()], text }
        return {
          model: idOf(route),
          text: await answer(question, entry, scope.signal, settings()),
          abouts: [],
        }
      })
    },
  }
}
