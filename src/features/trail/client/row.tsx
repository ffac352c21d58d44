import { useState, type ReactNode } from 'react'
import { Chevron } from '../../../client/controls.tsx'
import { Diff } from '../../../client/diff.tsx'
import { useSay } from '../../../client/language.ts'
import type { Localized } from '../../../core/text/language.ts'

export interface Action {
  label: Localized
  /** For a screen reader, which does not see the row that it stands in. */
  fullLabel: Localized
  run: () => void
}

interface RowProps {
  tag: Localized
  name: string
  author?: Localized | undefined
  notes?: Localized[]
  diff?: string | undefined
  unfolded?: boolean
  action: Action
  /** Behind a button of their own. */
  moreActions?: Action[]
}

function ActionLink({ label, fullLabel, run }: Action): ReactNode {
  const say = useSay()
  return (
    <button type="button" className="tandem-link" aria-label={say(fullLabel)} onClick={run}>
      {say(label)}
    </button>
  )
}

export function Row({
  tag,
  name,
  author,
  notes = [],
  diff,
  unfolded = false,
  action,
  moreActions = [],
}: RowProps): ReactNode {
  const say = useSay()
  const [chosen, setChosen] = useState<boolean>()
  const [showsMore, setShowsMore] = useState(false)
  const open = chosen ?? unfolded
  const title = (
    <>
      <span className="tandem-tag">{say(tag)}</span>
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
        {author && <span className="tandem-trail-author">{say(author)}</span>}
        {moreActions.length > 0 && (
          <button
            type="button"
            className="tandem-link"
            aria-expanded={showsMore}
            aria-label={say({ en: `Ignore… ${name}`, zh: `忽略… ${name}` })}
            onClick={() => setShowsMore(!showsMore)}
          >
            {say({ en: 'Ignore…', zh: '忽略…' })}
          </button>
        )}
        <ActionLink {...action} />
      </div>
      {showsMore && (
        <div className="tandem-trail-more">
          {moreActions.map((each) => (
            <ActionLink key={each.label.en} {...each} />
          ))}
        </div>
      )}
      {notes.length > 0 && <p className="tandem-trail-note">{notes.map(say).join(' · ')}</p>}
      {diff && open && <Diff diff={diff} name={name} />}
    </li>
  )
}
