import { join } from 'node:path'
import { Refusal } from '../../core/runtime/errors.ts'
import { editSettingsText, readSettingsText } from '../../core/settings/file.ts'
import { replaceFile } from '../../core/storage/replace-file.ts'
import { openStore, type Store } from '../../core/storage/store.ts'
import { clip } from '../../core/text/format.ts'
import { countOf, type Localized } from '../../core/text/language.ts'
import { openArchive } from '../../features/screen/archive.ts'
import { screen } from '../../features/screen/index.ts'
import { faultOf, LEARNED_KEY, openLearned } from '../../features/screen/learning.ts'
import type { ScreenSettings } from '../../features/screen/settings.ts'
import type { CommandLine, Result } from '../command-line.ts'
import { openIfSound } from '../databases.ts'
import { confirms, note, print, progress, say } from '../output.ts'
import type { Place } from '../place.ts'
import { ownSettings, readFileAs, settingsFileOf, settingsInForce } from '../stored-settings.ts'
import { readLooks, type ImportedLook } from './archive.ts'
import { patchOf, planSettings, type SettingsPlan } from './plan.ts'
import { fromExtras, fromRows } from './settings.ts'

const PROGRESS_EVERY = 500

interface Plan extends SettingsPlan {
  looks: ImportedLook[]
  learned: string
  screenSettings: ScreenSettings
}

async function withStore<Result>(
  { dataDir }: Place,
  work: (store: Store) => Result | Promise<Result>,
): Promise<Result> {
  const store = openStore(dataDir)
  try {
    if (!store.file && store.problem) throw new Refusal(store.problem)
    if (store.problem) note(say(store.problem))
    store.migrate(screen.name, screen.migrations ?? [])
    return await work(store)
  } finally {
    store.close()
  }
}

/** Read only, since a plan must change nothing. */
function alreadyStored({ dataDir }: Place): { ids: Set<unknown>; hasRules: boolean } {
  const database = openIfSound(join(dataDir, 'tandem.db'))
  const rows = (table: string, sql: string) =>
    database?.prepare('SELECT 1 FROM sqlite_schema WHERE name = ?').get(table)
      ? database.prepare(sql).all()
      : []
  try {
    const ids = new Set(rows('screen_looks', 'SELECT id FROM screen_looks').map(({ id }) => id))
    return { ids, hasRules: rows('state', `SELECT 1 FROM state WHERE key = '${LEARNED_KEY}'`).length > 0 }
  } finally {
    database?.close()
  }
}

async function makePlan(place: Place): Promise<Plan> {
  const inForce = settingsInForce(place)
  const settings = planSettings(
    [...(await fromExtras(place)), ...fromRows(place)],
    ownSettings(place),
    inForce,
  )
  const screenSettings = { ...inForce.screen, ...patchOf(settings).screen } as ScreenSettings
  const { looks, damagedLines } = readLooks(place)
  const rules = readFileAs(join(place.home, 'dsh-pet', 'look-rules.txt'), (text) => text.trim()) ?? ''
  const fault = faultOf(rules, screenSettings.learnedMaxChars)
  const lines = clip(damagedLines.join(', '), 60)
  if (fault) settings.skipped.push({ from: 'pet-extras look-rules.txt', why: fault.reason })
  if (lines)
    settings.skipped.push({
      from: 'pet-extras index.jsonl',
      why: { en: `damaged lines: ${lines}`, zh: `第 ${lines} 行已损坏` },
    })

  const { ids, hasRules } = alreadyStored(place)
  return {
    ...settings,
    screenSettings,
    looks: looks.filter(({ look }) => !ids.has(look.id)),
    learned: fault || hasRules ? '' : rules,
  }
}

function describe({
  changes,
  skipped,
  looks: { length },
  learned,
  screenSettings: { keepDays },
}: Plan): string[] {
  const archive: Localized = {
    en: `${countOf(length, 'look')} → the archive, for ${countOf(keepDays, 'day')} from now (screen.keepDays)`,
    zh: `${length} 条记录 → 视野存档，从现在起保留 ${keepDays} 天（screen.keepDays）`,
  }
  return [
    ...changes.map(({ from, to, value }) => `+ ${from} → ${to} = ${clip(JSON.stringify(value), 80)}`),
    ...(learned
      ? [`+ pet-extras look-rules.txt → ${say({ en: 'the learned rules', zh: '学到的规则' })}`]
      : []),
    ...(length > 0 ? [`+ pet-extras ${say(archive)}`] : []),
    ...skipped.map(({ from, why }) => `- ${from}: ${say(why)}`),
  ]
}

function apply(place: Place, plan: Plan): Promise<void> {
  return withStore(place, async (store) => {
    const file = settingsFileOf(place)
    // Under the lock that a running dsh takes for the same file.
    if (plan.changes.length > 0)
      store.transaction(() => replaceFile(file, editSettingsText(readSettingsText(file), patchOf(plan))))
    if (plan.learned) openLearned(store, () => plan.screenSettings).save(plan.learned)
    const archive = openArchive(store, place.dataDir)
    for (const [index, { look, readPicture }] of plan.looks.entries()) {
      if (index % PROGRESS_EVERY === 0)
        progress({
          en: `Copying looks: ${index} of ${plan.looks.length}`,
          zh: `正在复制记录：${index} / ${plan.looks.length}`,
        })
      await archive.add({ ...look, picture: await readPicture() })
    }
  })
}

export async function run({ place, flags }: CommandLine): Promise<Result> {
  const plan = await makePlan(place)
  const { changes, skipped, looks, learned } = plan
  const isEmpty = changes.length + looks.length + learned.length === 0
  for (const line of describe(plan)) (flags.json ? note : print)(line)

  const isApplied = !isEmpty && !flags['dry-run']
  if (
    isApplied &&
    process.stdin.isTTY &&
    !flags.yes &&
    !(await confirms({ en: 'Import this?', zh: '确认导入？' }))
  )
    throw new Refusal({ en: 'Nothing was imported.', zh: '没有导入任何内容。' })
  if (isApplied) await apply(place, plan)
  const outcome = isEmpty
    ? {
        en: `Nothing is left to import from ${place.home} and its profile ${place.profile}.`,
        zh: `${place.home} 及其 profile ${place.profile} 中没有需要导入的内容。`,
      }
    : isApplied
      ? { en: 'Imported. The originals are unchanged.', zh: '已导入，原有文件未作改动。' }
      : { en: 'Nothing was changed.', zh: '未作任何改动。' }
  return {
    text: say(outcome),
    json: {
      applied: isApplied,
      settings: changes,
      looks: looks.length,
      learnedRules: learned !== '',
      skipped: skipped.map(({ from, why }) => ({ from, why: say(why) })),
    },
  }
}
