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
        en: 'No session is connected. Pick one under Settings, Tandem, Bridge.',
        zh: '还没有连接会话。请在“设置 → Tandem → 桌宠桥接”中选择一个。',
      },
      409,
      'no-session',
    )
  const info = await sessions.info(id)
  if (info && info.subagentOf === undefined && !sessions.isArchived(id))
    return { id, workspace: info.workspace, title: await sessions.title(id) }
  throw new Refusal(
    {
      en: 'The connected session is gone. Pick another under Settings, Tandem, Bridge.',
      zh: '连接的会话已不存在。请在“设置 → Tandem → 桌宠桥接”中重新选择。',
    },
    404,
    'session-gone',
  )
}
