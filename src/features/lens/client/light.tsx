import type { ReactNode } from 'react'
import { useSay } from '../../../client/language.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { LiveView } from './live.ts'

const LABELS = {
  ready: { en: 'Ready', zh: '就绪' },
  thinking: { en: 'Thinking', zh: '思考中' },
  reading: { en: 'Reading', zh: '读取中' },
  writing: { en: 'Writing', zh: '写入中' },
  running: { en: 'Running', zh: '运行中' },
  waiting: { en: 'Waiting for you', zh: '等你处理' },
  done: { en: 'Done', zh: '已完成' },
  ended: { en: 'Ended', zh: '已结束' },
  stopped: { en: 'Stopped', zh: '已停止' },
  failed: { en: 'Error', zh: '出错' },
  offline: { en: 'Connection lost', zh: '连接中断' },
} satisfies Record<string, Localized>

export function lightOf({ offline, state, activity, result }: LiveView): keyof typeof LABELS {
  if (offline) return 'offline'
  if (state === 'working') return activity
  // A turn with something failed, left or in doubt has ended, but is not done.
  return state === 'done' && result?.tone !== 'good' ? 'ended' : state
}

export function Light({ view }: { view: LiveView }): ReactNode {
  const say = useSay()
  // A screen reader is told of turning points, not of every call.
  return (
    <span
      className="tandem-status"
      role="status"
      aria-live={view.state === 'working' && !view.offline ? 'off' : 'polite'}
    >
      {say(LABELS[lightOf(view)])}
    </span>
  )
}
