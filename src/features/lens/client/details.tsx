import type { ReactNode } from 'react'
import { useSay } from '../../../client/language.ts'
import { durationOf, type Localized } from '../../../core/text/language.ts'
import type { LensFile, LensView } from '../contract.ts'
import { CallLine } from './call-line.tsx'
import { Mark } from './marks.tsx'

const CHANGES: Record<LensFile['change'], Localized> = {
  read: { en: 'read', zh: '读取' },
  edited: { en: 'edited', zh: '修改' },
  written: { en: 'written', zh: '写入' },
  deleted: { en: 'deleted', zh: '删除' },
  moved: { en: 'moved', zh: '移动' },
}

function List({ title, children }: { title: Localized; children: ReactNode[] }): ReactNode {
  const name = useSay()(title)
  if (children.length === 0) return null
  return (
    <>
      <h3>{name}</h3>
      <ul aria-label={name}>{children}</ul>
    </>
  )
}

export function Details({ view }: { view: LensView }): ReactNode {
  const say = useSay()
  return (
    <div className="tandem-lens-details">
      <p>{view.summary}</p>
      <div data-todos={!view.estimated}>
        <List title={{ en: 'Steps', zh: '步骤' }}>
          {view.steps.map(({ title, status, isGuess, actions }, index) => (
            <li key={index} data-status={isGuess ? 'pending' : status}>
              <Mark status={isGuess ? 'pending' : status} />
              <div className="tandem-lens-step">
                {title}
                {isGuess && <span className="tandem-lens-tag">{say({ en: 'a guess', zh: '推测' })}</span>}
                {status === 'skipped' && (
                  <span className="tandem-lens-tag">{say({ en: 'not done', zh: '未进行' })}</span>
                )}
                {actions.length > 0 && <small>{actions.join(' · ')}</small>}
              </div>
            </li>
          ))}
        </List>
      </div>
      <div>
        <List title={{ en: 'Files', zh: '涉及的文件' }}>
          {view.files.map(({ path, change }, index) => (
            <li key={index}>
              <CallLine title={path} />
              <small data-change={change}>{say(CHANGES[change])}</small>
            </li>
          ))}
        </List>
        <List title={{ en: 'Recent actions', zh: '最近的操作' }}>
          {view.recent.map(({ title, preview, status, nested, durationMs = 0 }, index) => (
            <li key={index} data-nested={nested}>
              <Mark status={status} />
              <CallLine title={title} preview={preview} />
              {durationMs >= 1000 && <small>{say(durationOf(durationMs))}</small>}
            </li>
          ))}
        </List>
      </div>
    </div>
  )
}
