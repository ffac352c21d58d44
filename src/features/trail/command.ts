import { Refusal } from '../../core/runtime/errors.ts'
import { maskSecrets } from '../../core/secrets/secret-patterns.ts'
import { oneLine } from '../../core/text/format.ts'
import { countOf, localize, type Localized } from '../../core/text/language.ts'
import type { Command, SessionInfo } from '../../host/index.ts'
import { shownPath } from '../../services/workspace/wording.ts'
import type { FeatureContext } from '../feature.ts'
import { bindingOf, removeBinding, type StoredBinding } from './bindings.ts'
import type { TrailConnection } from './connection.ts'
import type { Burst, Entry } from './contract.ts'
import type { Flush } from './sending.ts'
import { bindSession } from './sessions.ts'
import type { TrailSettings } from './settings.ts'
import { AUTHORS, describeBurst, describeGit, FLUSH_RESULTS, KINDS } from './wording.ts'

const USAGE = 'bind | unbind | status | recent [N] | flush | on | off'
const BIND_WAIT_MS = 10_000
const RECENT_DEFAULT = 10
const RECENT_MAX = 100

type Context = FeatureContext<TrailSettings>
type Subcommand = (session: SessionInfo, argument: string) => Localized | Promise<Localized>

const NOT_BOUND = {
  en: 'This session is not bound. Send /trail bind, and your edits will reach the agent.',
  zh: '此会话尚未绑定。发送 /trail bind 后，你的改动就会告知智能体。',
}

function commandWith(context: Context, verbs: Record<string, Subcommand>): Command {
  const all: Record<string, Subcommand> = {
    async on() {
      await context.saveSettings({ enabled: true })
      return { en: '"Share my edits" is on.', zh: '“同步我的改动”已开启。' }
    },
    async off() {
      await context.saveSettings({ enabled: false })
      return {
        en: '"Share my edits" is off for all sessions. /trail on turns it back on.',
        zh: '“同步我的改动”已对所有会话关闭。发送 /trail on 可重新开启。',
      }
    },
    ...verbs,
  }
  return {
    name: 'trail',
    description: { en: 'Let the agent know what you change', zh: '让智能体知道你改了什么' },
    usage: USAGE,
    run(input, session) {
      const [name = '', ...rest] = (input.normalize('NFKC').toLowerCase() || 'status').split(/\s+/)
      const verb =
        Object.hasOwn(all, name) && (name === 'recent' || rest.length === 0) ? all[name] : undefined
      if (!verb) throw new Refusal({ en: `Use /trail ${USAGE}`, zh: `用法：/trail ${USAGE}` })
      return verb(session, rest.join(' '))
    },
  }
}

function recentLine(record: Entry | Burst, { workspace }: StoredBinding): Localized {
  const shown = (path: string | undefined): string[] =>
    path ? [oneLine(maskSecrets(shownPath(workspace ?? undefined, path)))] : []
  const placeOf = (burst: Burst): string =>
    burst.cause === 'git'
      ? maskSecrets(describeGit(burst))
      : (burst.cause ? (burst.names ?? []) : [burst.folder]).flatMap(shown).join(', ')
  const [what, place] =
    'counts' in record
      ? [describeBurst(record), placeOf(record)]
      : [KINDS[record.kind], [record.from, record.path].flatMap(shown).join(' → ')]
  const time = new Date(record.at).toLocaleString('sv').slice(5)
  return localize((language) => `${time}  ${what[language]}  ${place}  (${AUTHORS[record.author][language]})`)
}

function progressOf(ready: boolean | undefined, waiting: number, paused: boolean): Localized {
  if (!ready)
    return {
      en: 'Still reading the files; an edit made now may come without a diff.',
      zh: '仍在读取文件，此时的改动可能没有差异内容。',
    }
  if (paused)
    return {
      en: `Delivery is paused, with ${countOf(waiting, 'change')} waiting.`,
      zh: `发送已暂停，有 ${waiting} 项改动待发。`,
    }
  if (waiting === 0)
    return { en: 'What you change goes with your next message.', zh: '你的改动会随下一条消息发出。' }
  return {
    en: `${countOf(waiting, 'change')} will go with your next message.`,
    zh: `${waiting} 项改动将随你的下一条消息发出。`,
  }
}

export function trailCommand(context: Context, connection: TrailConnection, flush: Flush): Command {
  const { store, settings } = context
  const { call, refresh, rootsOf } = connection

  /** A verb that has nothing to do in a session that is not bound. */
  const whenBound =
    (verb: (binding: StoredBinding, argument: string) => Promise<Localized>): Subcommand =>
    ({ id }, argument) => {
      const binding = bindingOf(store, id)
      return binding ? verb(binding, argument) : NOT_BOUND
    }

  const status = (waitMs: number): Subcommand =>
    whenBound(async (binding) => {
      const ready = await call('untilReady', binding.session, waitMs)
      const { en, zh } = progressOf(
        ready,
        (await call('backlog', binding.session, true))?.count ?? 0,
        settings().paused,
      )
      const roots = rootsOf(binding)
      return {
        en: `Bound. ${en} Watching ${roots.join(', ')}`,
        zh: `已绑定。${zh}正在关注：${roots.join('、')}`,
      }
    })

  return commandWith(context, {
    status: status(0),
    async bind(session) {
      await bindSession(context, connection, session)
      return status(BIND_WAIT_MS)(session, '')
    },
    unbind: whenBound(async ({ session }) => {
      removeBinding(store, session)
      await refresh()
      return { en: 'Unbound. This session hears of no more changes.', zh: '已解除绑定，此会话不再接收改动。' }
    }),
    flush: whenBound(async ({ session }) => FLUSH_RESULTS[(await flush(session, false)).result]),
    recent: whenBound(async (binding, argument) => {
      const count = Number(argument || RECENT_DEFAULT)
      if (!Number.isInteger(count) || count < 1 || count > RECENT_MAX) {
        throw new Refusal({
          en: `/trail recent takes a whole number from 1 to ${RECENT_MAX}.`,
          zh: `/trail recent 后面应为 1 到 ${RECENT_MAX} 之间的整数。`,
        })
      }
      const lines = ((await call('recent', binding.session, count)) ?? []).map((record) =>
        recentLine(record, binding),
      )
      return lines.length > 0
        ? localize((language) => lines.map((line) => line[language]).join('\n'))
        : { en: 'Nothing has changed yet.', zh: '还没有任何改动。' }
    }),
  })
}

/** The command while the trail is not running, when all it can do is say so and turn it on. */
export function standbyCommand(context: Context): Command {
  const hasFailed = context.settings().enabled
  const explanation = hasFailed
    ? {
        en: '"Share my edits" has failed. Settings, Tandem says why.',
        zh: '“同步我的改动”出错了，原因见“设置 → Tandem”。',
      }
    : {
        en: '"Share my edits" is off. Send /trail on first.',
        zh: '“同步我的改动”已关闭，请先发送 /trail on。',
      }
  const refuse = (): never => {
    throw new Refusal(explanation)
  }
  const refused = ['bind', 'unbind', 'recent', 'flush', ...(hasFailed ? ['on'] : [])]
  return commandWith(context, {
    status: () => explanation,
    ...Object.fromEntries(refused.map((name) => [name, refuse])),
  })
}
