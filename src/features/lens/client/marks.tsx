import type { ReactNode } from 'react'
import { Icon } from '../../../client/controls.tsx'
import { useSay } from '../../../client/language.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { StepStatus } from '../contract.ts'

const MARKS: Record<StepStatus, Localized & { path: string }> = {
  done: { en: 'Done', zh: '已完成', path: 'M2.8 7.4l2.8 2.8 5.6-6' },
  active: { en: 'Under way', zh: '进行中', path: 'M2.5 7h8.5M7.8 3.6L11.2 7l-3.4 3.4' },
  pending: { en: 'To come', zh: '待进行', path: 'M7 3.8a3.2 3.2 0 1 0 .01 0' },
  failed: { en: 'Failed', zh: '失败', path: 'M3.8 3.8l6.4 6.4m0-6.4l-6.4 6.4' },
  unknown: {
    en: 'Result unknown',
    zh: '结果不明',
    path: 'M4.8 5a2.2 2.2 0 1 1 3.3 1.9c-.7.4-1.1.8-1.1 1.6M7 11h.01',
  },
  skipped: { en: 'Not done', zh: '未进行', path: 'M3.5 7h7' },
}

/** With `silent`, the words beside it already say what it means. */
export function Mark({ status, silent = false }: { status: StepStatus; silent?: boolean }): ReactNode {
  const label = useSay()(MARKS[status])
  return (
    <span
      className="tandem-lens-mark"
      data-status={status}
      {...(!silent && { role: 'img', 'aria-label': label, title: label })}
    >
      <Icon path={MARKS[status].path} />
    </span>
  )
}
