import type { ReactNode } from 'react'
import { useSay } from '../../../client/language.ts'
import { useRemote } from '../../../client/remote.ts'
import { Picker } from '../../../client/settings-page/picker.tsx'
import type { SessionsReply } from '../contract.ts'

export function SessionPicker({ values }: { values: Record<string, unknown> }): ReactNode {
  const say = useSay()
  const { sessions = [], unlisted } = useRemote<SessionsReply>('/bridge/sessions', 'health').data ?? {}
  return (
    <Picker
      feature="bridge"
      name="session"
      label={say({ en: 'Connected session', zh: '连接的会话' })}
      value={String(values.session)}
      options={[
        { id: '', label: say({ en: 'None', zh: '不连接' }) },
        ...(unlisted ? [unlisted] : []),
        ...sessions,
      ]}
    />
  )
}
