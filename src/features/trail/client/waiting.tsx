import type { ReactNode } from 'react'
import { useSay } from '../../../client/language.ts'
import { localize, type Localized } from '../../../core/text/language.ts'
import { OMISSIONS, shownPath } from '../../../services/workspace/wording.ts'
import type { Burst, Entry, TrailView } from '../contract.ts'
import {
  AUTHORS,
  BURST_TAGS,
  conflictsIn,
  describeBurst,
  describeGit,
  KINDS,
  remarksOn,
  sizeOf,
} from '../wording.ts'
import { Row, type Action } from './row.tsx'

/** With more entries than this, the diffs start folded, and so does a long one that would hide the others. */
const [UNFOLDED_MAX, UNFOLDED_MAX_LINES] = [3, 30]

const CUTS: Record<NonNullable<Entry['cut']>, Localized> = {
  part: {
    en: 'Will be cut short. The agent is told where to read the rest.',
    zh: '发送时会被截短，智能体会得知在哪里阅读全文。',
  },
  all: {
    en: 'Will go without its diff. The agent is told where to read that.',
    zh: '发送时不带差异内容，智能体会得知在哪里阅读。',
  },
}
const ACTIONS = {
  drop: { en: 'Drop', zh: '不发送' },
  file: { en: 'Ignore this file', zh: '忽略此文件' },
  folder: { en: 'Ignore this folder', zh: '忽略此文件夹' },
  unmute: { en: 'Unmute', zh: '取消静音' },
  unignore: { en: 'Stop ignoring', zh: '不再忽略' },
}

const STOPPED = { en: 'Stopped watching your edits', zh: '已停止关注你的改动' }

interface WaitingProps {
  view: TrailView
  post: (action: 'ignore' | 'unmute' | 'flush' | 'bind', body?: object) => void
  /** `text` says what was done, beside Undo. */
  discard: (action: 'drop' | 'unbind', text: Localized, body: object) => void
}

export function Waiting({ view, post, discard }: WaitingProps): ReactNode {
  const { pending, more, roots, workspace, muted, ignored, isWorkspaceShared } = view
  const say = useSay()
  const isEmpty = pending.length + view.bursts.length === 0
  const shown = (path: string): string => shownPath(workspace, path)
  const listed = (paths: string[], total: number): string =>
    paths.map(shown).join(', ') + (total > paths.length ? ', …' : '')

  const actionFor = (label: Localized, name: string, run: () => void): Action => ({
    label,
    fullLabel: localize((language) => `${label[language]} ${name}`),
    run,
  })
  const dropping = (name: string, entry: string): Action =>
    actionFor(ACTIONS.drop, name, () =>
      discard('drop', { en: `Dropped ${name}`, zh: `不再发送 ${name}` }, { entry }),
    )

  function ignoringFolder(path: string): Action[] {
    const label = localize((language) => `${ACTIONS.folder[language]} (${shown(path)}/)`)
    const isInside =
      roots.some((root) => !['.', path].includes(shownPath(root, path))) && !roots.includes(path)
    return isInside ? [{ label, fullLabel: label, run: () => post('ignore', { path }) }] : []
  }

  function entryRow(entry: Entry): ReactNode {
    const { path, from, files, kind, author, omission, cut, at } = entry
    const name = [from, path]
      .flatMap((each) => (each ? shown(each) + (files === undefined ? '' : '/') : []))
      .join(' → ')
    const ignoring =
      files === undefined
        ? [
            actionFor(ACTIONS.file, name, () => post('ignore', { path })),
            ...ignoringFolder(path.replace(/[/\\][^/\\]*$/, '')),
          ]
        : ignoringFolder(path)
    const isFirst = pending.findLast((other) => other.path === path) === entry
    return (
      <Row
        key={isFirst ? path : `${path} ${at}`}
        tag={KINDS[kind]}
        name={name}
        author={AUTHORS[author]}
        notes={[
          ...remarksOn({ ...entry, omission: omission && OMISSIONS[omission] }),
          ...(cut ? [CUTS[cut]] : []),
        ]}
        diff={entry.diff}
        unfolded={
          pending.length <= UNFOLDED_MAX && (entry.diff ?? '').split('\n').length <= UNFOLDED_MAX_LINES
        }
        action={dropping(name, path)}
        moreActions={ignoring}
      />
    )
  }

  function burstRow(burst: Burst): ReactNode {
    const { id, cause, folder, names = [], author } = burst
    const { conflicts = [], conflictCount = 0 } = burst.operations?.at(-1) ?? {}
    const name =
      cause === 'git' ? describeGit(burst) : cause ? listed(names, sizeOf(burst)) : `${shown(folder)}/`
    return (
      <Row
        key={id}
        tag={BURST_TAGS[cause ?? 'many']}
        name={name}
        author={cause && author === 'unknown' ? undefined : AUTHORS[author]}
        notes={[
          describeBurst(burst),
          ...remarksOn(burst),
          ...(conflictCount > 0 ? [conflictsIn(listed(conflicts, conflictCount))] : []),
        ]}
        action={dropping(name, id)}
        moreActions={cause === 'git' ? [] : ignoringFolder(folder)}
      />
    )
  }

  return (
    <div className="tandem-strip tandem-open tandem-trail-card">
      <ul className="tandem-trail-list">
        {isEmpty && (
          <li className="tandem-trail-note">
            {say({
              en: 'Nothing is waiting. Edit a file in any program, and it shows here.',
              zh: '暂无待发的改动。用任何程序修改文件后，都会显示在这里。',
            })}
          </li>
        )}
        {pending.map(entryRow)}
        {more > 0 && (
          <li className="tandem-trail-note">{say({ en: `and ${more} more`, zh: `另有 ${more} 项` })}</li>
        )}
        {view.bursts.filter(({ cause }) => cause !== 'muted').map(burstRow)}
        {muted.map((path) => (
          <Row
            key={`muted ${path}`}
            tag={BURST_TAGS.muted}
            name={shown(path)}
            notes={[
              {
                en: 'It keeps changing, so the agent is told only that.',
                zh: '它在持续变化，智能体只会得知这一点。',
              },
            ]}
            action={actionFor(ACTIONS.unmute, shown(path), () => post('unmute', { path }))}
          />
        ))}
        {ignored.map((path) => (
          <Row
            key={`ignored ${path}`}
            tag={{ en: 'ignored', zh: '已忽略' }}
            name={shown(path)}
            action={actionFor(ACTIONS.unignore, shown(path), () => post('ignore', { path, ignored: false }))}
          />
        ))}
      </ul>
      <div className="tandem-trail-foot">
        <span className="tandem-trail-aside" title={roots.join('\n')}>
          {say(
            isWorkspaceShared
              ? {
                  en: `For this and later sessions: ${roots.join(', ')}`,
                  zh: `此会话及之后的会话：${roots.join('、')}`,
                }
              : { en: `For this session: ${roots.join(', ')}`, zh: `仅此会话：${roots.join('、')}` },
          )}
        </span>
        {!isWorkspaceShared && (
          <button type="button" className="tandem-link" onClick={() => post('bind', { workspace: true })}>
            {say({ en: 'Later sessions too', zh: '之后的会话也同步' })}
          </button>
        )}
        <button
          type="button"
          className="tandem-link"
          onClick={() => discard('unbind', STOPPED, { workspace: true, undoable: true })}
        >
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
