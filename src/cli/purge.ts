import { existsSync, lstatSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { Refusal } from '../core/runtime/errors.ts'
import { openDatabase } from '../core/storage/database.ts'
import { countOf, type Localized } from '../core/text/language.ts'
import { createBlockFiles } from '../features/lessons/block-files.ts'
import { sweepSidePictures } from '../host/models/side-pictures.ts'
import type { CommandLine, Result } from './command-line.ts'
import { isInUse } from './databases.ts'
import { portOf, runningHosts } from './hosts.ts'
import { confirms, note, say } from './output.ts'
import { commandIn, installedDir, type Place } from './place.ts'
import { movedLogs, storedFiles } from './stored-files.ts'

function keptByHost(place: Place): { path: string; what: string }[] {
  const { home, profile } = place
  const kept: [string, Localized][] = [
    [
      join(home, 'sessions'),
      {
        en: 'your sessions, with the diffs, notes, lessons and screen digests that went into them',
        zh: '你的会话，包括其中已经发出的改动、批注、经验和屏幕摘要',
      },
    ],
    [
      join(home, 'attachments'),
      {
        en: 'pictures that entered a session, such as those of the screen in session mode',
        zh: '进入过会话的图片，例如“进入会话”方式下的截图',
      },
    ],
    [
      join(home, 'cache', 'attachments'),
      { en: 'resized copies of pictures that were sent to a model', zh: '发给过模型的图片的缩放副本' },
    ],
    [
      join(home, 'dsh-pet'),
      {
        en: "dsh-pet's memory of your chats, and the originals of anything imported",
        zh: 'dsh-pet 的聊天记忆，以及导入内容的原件',
      },
    ],
    [
      installedDir(place),
      {
        en: `Tandem itself; "dsh plugin --profile ${profile} remove dsh-tandem" removes it`,
        zh: `Tandem 本身；可用“dsh plugin --profile ${profile} remove dsh-tandem”卸载`,
      },
    ],
  ]
  return kept
    .map(([path, what]) => ({ path, what: say(what) }))
    .filter(({ path }, index) => index < 2 || existsSync(path))
}

/** The lessons' blocks in projects' files, and pictures that a crash left with dsh. Only the database knows where they are. */
async function clearTraces({ dataDir }: Place): Promise<void> {
  if (!existsSync(join(dataDir, 'tandem.db'))) return
  const database = openDatabase(join(dataDir, 'tandem.db'))
  try {
    await sweepSidePictures(database, () => true)
    const blocks = createBlockFiles({
      database,
      file: () => '',
      linesFor: () => [],
      degrade: (_cause, reason) => reason && note(say(reason)),
    })
    blocks.projects().forEach(blocks.sync)
  } finally {
    database.close()
  }
}

async function refuseWhileInUse(place: Place): Promise<void> {
  const [host] = await runningHosts(place)
  if (!host && !isInUse(join(place.dataDir, 'tandem.db'))) return
  const how = host ? `: ${commandIn(place)} up --stop ${portOf(host)}` : ''
  throw new Refusal({
    en: `dsh is using this data. Stop it first${how}`,
    zh: `dsh 正在使用这些数据，请先停止它${how}`,
  })
}

export async function run({ place, flags }: CommandLine): Promise<Result> {
  const { dataDir } = place
  await refuseWhileInUse(place)
  const [files, logs] = [storedFiles(place), movedLogs(place)]
  const megabytes = (files.reduce((sum, file) => sum + lstatSync(file).size, 0) / 2 ** 20).toFixed(1)
  const where = [dataDir, ...logs].join(', ')
  const question = {
    en: `Delete ${countOf(files.length, 'file')} (${megabytes} MB) for good: the settings, notes, lessons, images, archive and logs in ${where}?`,
    zh: `永久删除 ${where} 中的设置、批注、经验、图片、存档和日志，共 ${files.length} 个文件（${megabytes} MB）？`,
  }
  if (files.length > 0 && !flags.yes && !(await confirms(question)))
    throw new Refusal({ en: 'Nothing was deleted.', zh: '没有删除任何内容。' })

  await refuseWhileInUse(place)
  // A damaged database has nothing to tell, and is deleted all the same.
  await clearTraces(place).catch(() => {})
  for (const path of [...files, dataDir]) rmSync(path, { recursive: true, force: true })
  const kept = keptByHost(place)
  const lead = {
    en: `Deleted ${countOf(files.length, 'file')}. dsh still keeps:`,
    zh: `已删除 ${files.length} 个文件。dsh 仍然保留着：`,
  }
  return {
    text: [say(lead), ...kept.map(({ path, what }) => `  ${path}: ${what}`)].join('\n'),
    json: { deleted: files.length, kept },
  }
}
