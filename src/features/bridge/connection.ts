import { basename } from 'node:path'
import { Refusal } from '../../core/runtime/errors.ts'
import { clip } from '../../core/text/format.ts'
import type { Language } from '../../core/text/language.ts'
import type { Host, ListedSession } from '../../host/index.ts'

const UNTITLED = { en: 'New session', zh: '新会话' }

export function labelOf({ id, title, workspace }: ListedSession, language: Language): string {
  const name = title ? clip(title, 60) : `${UNTITLED[language]} ${id.slice(-4)}`
  return workspace ? `${name} · ${basename(workspace)}` : name
}

/** That very session or a Refusal. No other ever stands in. */
export async function connectedSession(sessions: Host['sessions'], id: string): Promise<ListedSession> {
  if (!id)
    throw new Refusal(
      {
        en: 'No session is connected. Pick one under Settings, Tandem, Talk through a pet.',
        zh: '还没有连接会话。请在“设置 → Tandem → 通过桌宠对话”中选择一个。',
      },
      409,
      'no-session',
    )
  const info = await sessions.info(id)
  const found = info &&
    info.subagentOf === undefined && { id, workspace: info.workspace, title: await sessions.title(id) }
  if (found && !sessions.archived().has(id)) return found
  if (found)
    throw new Refusal(
      {
        en: `The connected session, “${labelOf(found, 'en')}”, is archived. Pick another under Settings, Tandem, Talk through a pet.`,
        zh: `连接的会话“${labelOf(found, 'zh')}”已归档。请在“设置 → Tandem → 通过桌宠对话”中重新选择。`,
      },
      404,
      'session-gone',
    )
  throw new Refusal(
    {
      en: 'The connected session is gone. Pick another under Settings, Tandem, Talk through a pet.',
      zh: '连接的会话已不存在。请在“设置 → Tandem → 通过桌宠对话”中重新选择。',
    },
    404,
    'session-gone',
  )
}

/** For a connected session that the list of those in use lacks. */
export async function labelOfUnlisted(
  sessions: Host['sessions'],
  id: string,
  language: Language,
): Promise<string> {
  const info = await sessions.info(id)
  if (!info) return { en: 'A session that is gone', zh: '已不存在的会话' }[language]
  const label = labelOf({ id, workspace: info.workspace, title: await sessions.title(id) }, language)
  return sessions.archived().has(id) ? { en: `Archived: ${label}`, zh: `已归档：${label}` }[language] : label
}
