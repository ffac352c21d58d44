// The earlier plugins' settings, as proposals for ours.

import { join } from 'node:path'
import { EXTRAS_KEYS, keepOnScreenOf, legacyTitleOf, sessionNamed } from '../../compat/extras-config.ts'
import { parseSettingsText } from '../../core/settings/file.ts'
import type { Localized } from '../../core/text/language.ts'
import { record } from '../../host/versions/coerce.ts'
import { callHost, runningHosts } from '../hosts.ts'
import type { Place } from '../place.ts'
import { COMPUTED, readFileAs, rowsOf } from '../stored-settings.ts'

/** `to` is our `feature.key`. Without one, `why` says why it stays behind. */
export type Proposal = { from: string } & ({ to: string; value: unknown } | { why: Localized })

type Mapping = string | Localized | [string, (value: unknown) => unknown]

const NOT_NEEDED = { en: 'Tandem has no need of it', zh: 'Tandem 不需要它' }
const PER_PROJECT = {
  en: 'lessons are kept per project; see lessons.file',
  zh: '经验按项目保存，见 lessons.file',
}

const lines = (value: unknown): unknown =>
  typeof value === 'string' ? value.split('\n').flatMap((line) => line.trim() || []) : (value ?? [])

const ROWS: Record<string, Record<string, Mapping>> = {
  aiwatch: {
    enabled: 'trail.enabled',
    dirs: ['trail.dirs', lines],
    humanWindowSec: 'trail.humanWindowSec',
    injectMaxLines: 'trail.maxEntries',
    flushIdleSec: 'trail.flushIdleSec',
    flushOnDshFocus: 'trail.flushOnDshFocus',
    hotkey: ['trail.hotkey', (value) => value ?? ''],
    hotkeyWake: 'trail.hotkeyWake',
    injectEnabled: ['trail.paused', (value) => (typeof value === 'boolean' ? !value : value)],
    dataDir: {
      en: 'Tandem would write into the old logs; see trail.logDir',
      zh: '否则 Tandem 会写入旧的日志，见 trail.logDir',
    },
  },
  'task-lens': {
    showPanel: 'lens.enabled',
    showThinking: 'lens.showThinking',
    keepDoneMs: 'lens.keepDoneMs',
    lessonsEnabled: 'lessons.enabled',
    lessonsMax: 'lessons.maxEntries',
    lessonsMaxChars: 'lessons.maxChars',
    instructionsFile: PER_PROJECT,
    lessonFile: PER_PROJECT,
  },
}

function proposalOf(from: string, mapping: Mapping, value: unknown): Proposal {
  if ([value].flat().includes(COMPUTED))
    return { from, why: { en: 'it is computed with !!js', zh: '它是用 !!js 计算的' } }
  if (typeof mapping === 'string') return { from, to: mapping, value }
  return Array.isArray(mapping) ? { from, to: mapping[0], value: mapping[1](value) } : { from, why: mapping }
}

export function fromRows(place: Place): Proposal[] {
  const rows = rowsOf(place)
  return Object.entries(ROWS).flatMap(([seed, mappings]) => {
    // As in dsh, a later row's config takes the place of an earlier one's.
    const row = rows.findLast(
      ({ id, name, config }) => config && [id, name].some((each) => each === seed || each === `dsh-${seed}`),
    )
    return Object.entries(record(row?.config)).map(([key, value]) =>
      proposalOf(`${seed} ${key}`, (Object.hasOwn(mappings, key) && mappings[key]) || NOT_NEEDED, value),
    )
  })
}

async function fromTitle(place: Place, title: string): Promise<Proposal> {
  const [from, [host]] = ['pet-extras agentBridgeTarget', await runningHosts(place)]
  const reply =
    host &&
    (await callHost<{ sessions: { id: string; title?: string }[] }>(host, '/bridge/sessions').catch(
      () => undefined,
    ))
  const id = reply && sessionNamed(reply.sessions, title)
  if (id) return { from, to: 'bridge.session', value: id }
  const why = reply
    ? {
        en: `no one session is called "${title}"; pick it in Settings`,
        zh: `没有唯一一个名为“${title}”的会话，请在设置中选择`,
      }
    : {
        en: `only a running dsh can find "${title}"; run this again then, or pick it in Settings`,
        zh: `需要 dsh 在运行才能找到“${title}”；届时再运行一次，或在设置中选择`,
      }
  return { from, why }
}

export async function fromExtras(place: Place): Promise<Proposal[]> {
  const dir = join(place.home, 'dsh-pet')
  const config = record(
    readFileAs(join(dir, 'extras-config.json'), (text) => parseSettingsText(text, () => undefined)),
  )
  const rules = readFileAs(join(dir, '看图播报要求.md'), (text) => text.trim())
  const title = legacyTitleOf(config)
  const proposals = Object.entries(config).flatMap(([key, value]): Proposal | [] => {
    const from = `pet-extras ${key}`
    if (key === 'screenshotEnabled')
      return value
        ? { from, why: { en: 'only you switch Screen on, in Settings', zh: '看屏只能由你在设置中亲自开启' } }
        : []
    if (key === 'confineManaged')
      return value === true ? { from, to: 'bridge.keepOnScreen', value: keepOnScreenOf(config) } : []
    if (key === 'confineToScreen' || key === 'agentBridgeTarget') return []
    if (!Object.hasOwn(EXTRAS_KEYS, key))
      return { from, why: { en: 'that plugin no longer reads it', zh: '原插件已不再使用它' } }
    const [feature, ours, schema] = EXTRAS_KEYS[key as keyof typeof EXTRAS_KEYS]
    return { from, to: `${feature}.${ours}`, value: schema.safeParse(value).data ?? value }
  })
  return [
    ...proposals,
    ...(title ? [await fromTitle(place, title)] : []),
    ...(rules ? [{ from: 'pet-extras 看图播报要求.md', to: 'screen.rules', value: rules }] : []),
  ]
}
