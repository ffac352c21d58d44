import { useState, type ReactNode } from 'react'
import { Chevron } from '../../../client/controls.tsx'
import { Diff } from '../../../client/diff.tsx'
import { useSay } from '../../../client/language.ts'
import { words, type Words } from '../../../core/language.ts'
import type { Attribution, Entry, TrailView } from '../contract.ts'
import { AUTHORS, describeBurst, KINDS, MANY, OMISSIONS, remarksOn, shownPath } from '../wording.ts'

/** With more entries than this, the diffs start folded. */
const UNFOLDED_MAX = 3

interface RowProps extends Pick<Attribution, 'author'> {
  kind: Words
  name: string
  notes: Words[]
  diff?: string | undefined
  unfolded?: boolean
  onDrop: () => void
}

function Row({ kind, name, notes, diff, author, unfolded = false, onDrop }: RowProps): ReactNode {
  const say = useSay()
  const [chosen, setChosen] = useState<boolean>()
  const open = chosen ?? unfolded
  const title = (
    <>
      <span className="tandem-tag">{say(kind)}</span>
      <span className="tandem-trail-name" title={name}>
        {name}
      </span>
    </>
  )
  return (
    <li>
      <div className="tandem-trail-row">
        {diff ? (
          <button
            type="button"
            className="tandem-trail-title"
            aria-expanded={open}
            onClick={() => setChosen(!open)}
          >
            {title}
            <Chevron open={open} />
          </button>
        ) : (
          <span className="tandem-trail-title">{title}</span>
        )}
        <span className="tandem-trail-author">{say(AUTHORS[author])}</span>
        <button
          type="button"
          className="tandem-link"
          aria-label={say({ en: `Drop ${name}`, zh: `不发送 ${name}` })}
          onClick={onDrop}
        >
          {say({ en: 'Drop', zh: '不发送' })}
        </button>
      </div>
      {notes.length > 0 && <p className="tandem-trail-note">{notes.map(say).join(' · ')}</p>}
      {diff && open && <Diff diff={diff} name={name} />}
    </li>
  )
}

interface WaitingProps {
  view: TrailView
  post: (action: 'drop' | 'flush' | 'unbind', body?: object) => void
}

export function Waiting({
  view: { pending, bursts, more, roots, workspace },
  post,
}: WaitingProps): ReactNode {
  const say = useSay()
  const isEmpty = pending.length + bursts.length === 0
  const nameOf = ({ from, path, files }: Entry): string =>
    [from, path]
      .flatMap((each) => (each ? shownPath(workspace, each) + (files === undefined ? '' : '/') : []))
      .join(' → ')
  const watched = words((language) => `${language === 'zh' ? '正在关注：' : 'Watching '}${roots.join(', ')}`)

  return (
    <div className="tandem-trail-card">
      <ul className="tandem-trail-list">
        {isEmpty && (
          <li className="tandem-trail-note">
            {say({
              en: 'Nothing is waiting. Edit a file in any program, and it shows here.',
              zh: '暂无待发的改动。用任何程序修改文件后，都会显示在这里。',
            })}
          </li>
        )}
        {bursts.map((burst) => (
          <Row
            {...burst}
            key={burst.id}
            kind={MANY}
            name={`${shownPath(workspace, burst.folder)}/`}
            notes={[describeBurst(burst), ...remarksOn(undefined, undefined, burst.command)]}
            onDrop={() => post('drop', { entry: burst.id })}
          />
        ))}
        {pending.map((entry) => (
          <Row
            {...entry}
            key={entry.path}
            kind={KINDS[entry.kind]}
            name={nameOf(entry)}
            notes={remarksOn(entry.omission && OMISSIONS[entry.omission], entry.files, entry.command)}
            unfolded={pending.length <= UNFOLDED_MAX}
            onDrop={() => post('drop', { entry: entry.path })}
          />
        ))}
        {more > 0 && (
          <li className="tandem-trail-note">{say({ en: `and ${more} more`, zh: `另有 ${more} 项` })}</li>
        )}
      </ul>
      <div className="tandem-trail-foot">
        <span className="tandem-trail-aside" title={roots.join('\n')}>
          {say(watched)}
        </span>
        <button type="button" className="tandem-link" onClick={() => post('unbind')}>
          {say({ en: 'Stop watching', zh: '停止关注' })}
        </button>
        <button
          type="button"
          className="tandem-button"
          data-primary
          disabled={isEmpty}
          onClick={() => post('flush')}
        >
          {say({ en: 'Send now', zh: '立即发送' })}
        </button>
      </div>
    </div>
  )
}
