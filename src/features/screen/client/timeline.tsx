import { useState, type ReactNode } from 'react'
import { BIN, ErrorLine, Icon, IconButton } from '../../../client/controls.tsx'
import { addressOf } from '../../../client/dsh/addresses.ts'
import { pageLanguage, useSay } from '../../../client/language.ts'
import { useOutcome } from '../../../client/outcome.ts'
import { useRemote } from '../../../client/remote.ts'
import { request } from '../../../client/request.ts'
import { deleted, remove } from '../../../client/undo.tsx'
import { proseOf } from '../../../core/text/markdown.ts'
import type { LooksReply, LookView, Rating } from '../contract.ts'

const PAGE = 20
const THUMB =
  'M4.3 6.3l2.2-4.5c1 0 1.6.8 1.4 1.8l-.4 1.9h3.4c.8 0 1.3.7 1.1 1.4l-1 4c-.1.5-.6.9-1.1.9H4.3zM4.3 6.3H2v5.5h2.3'
const RATINGS = [
  { rating: 'good', label: { en: 'Good remark', zh: '说得好' } },
  { rating: 'bad', label: { en: 'Bad remark', zh: '说得不好' } },
] as const

type Rate = (path: string, rating: Rating) => void

function Look({
  look: { id, at, seen, remark, rating, file },
  rate,
}: {
  look: LookView
  rate: Rate
}): ReactNode {
  const say = useSay()
  const [hasPicture, setHasPicture] = useState(file !== '')
  const path = `/screen/looks/${id}`
  const time = new Date(at).toLocaleString(pageLanguage(), { dateStyle: 'medium', timeStyle: 'short' })
  return (
    <li>
      {hasPicture && (
        <a href={addressOf(`${path}/picture`)} target="_blank" rel="noopener">
          <img
            src={addressOf(`${path}/picture`)}
            alt={say({ en: `The screen at ${time}`, zh: `${time} 的屏幕` })}
            loading="lazy"
            onError={() => setHasPicture(false)}
          />
        </a>
      )}
      <div>
        <header>
          <time className="tandem-hint">{time}</time>
          {seen &&
            RATINGS.map((each) => (
              <button
                key={each.rating}
                type="button"
                className="tandem-tool"
                data-rating={each.rating}
                aria-label={say(each.label)}
                title={say(each.label)}
                aria-pressed={rating === each.rating}
                onClick={() => rate(path, rating === each.rating ? '' : each.rating)}
              >
                <Icon path={THUMB} />
              </button>
            ))}
          <IconButton
            label={say({ en: 'Delete this look', zh: '删除这条记录' })}
            icon={BIN}
            onClick={() => void remove(deleted(remark || seen || time), `${path}?undoable=1`)}
          />
        </header>
        {remark && <p>{proseOf(remark)}</p>}
        {(seen !== remark || !seen) && (
          <p className="tandem-hint">
            {seen || say({ en: 'No model has looked at this one.', zh: '这张截图没有被模型看过。' })}
          </p>
        )}
      </div>
    </li>
  )
}

/** The times of a day of this browser's calendar, given as "2026-12-25". */
function rangeOf(day: string): Record<string, string> {
  const [since, until] = ['00:00', '23:59:59.999'].map((time) =>
    String(Math.max(0, Date.parse(`${day}T${time}`))),
  )
  return day && since && until ? { since, until } : {}
}

export function Timeline(): ReactNode {
  const say = useSay()
  const [{ query, day, offset }, setSearch] = useState({ query: '', day: '', offset: 0 })
  const [isConfirming, setConfirming] = useState(false)
  const [error, setError] = useOutcome()
  const { data } = useRemote<LooksReply>(
    `/screen/looks?${new URLSearchParams({ q: query, limit: String(PAGE), offset: String(offset), ...rangeOf(day) })}`,
    'screen',
  )
  // The last list stays while the next is on its way, so that the page does not jump at each key.
  const [shown, setShown] = useState<LooksReply>({ looks: [], total: 0 })
  if (data && data !== shown) setShown(data)
  const { looks, total } = shown
  const turnPage = (by: number): void => setSearch({ query, day, offset: Math.max(0, offset + by * PAGE) })
  if (data?.looks.length === 0 && offset > 0) turnPage(-1)

  const rate: Rate = (path, rating) =>
    void request(path, 'PATCH', { rating }).then((reply) => setError(reply.ok ? undefined : reply.error))

  function deleteAll(): void {
    if (isConfirming)
      void remove({ en: 'Deleted all looks', zh: '已删除全部记录' }, '/screen/looks?undoable=1')
    setConfirming(!isConfirming)
  }

  const searchLabel = say({ en: 'Search what was seen', zh: '搜索看到的内容' })
  return (
    <div className="tandem-timeline">
      <header>
        <input
          type="search"
          className="tandem-input"
          aria-label={searchLabel}
          placeholder={searchLabel}
          maxLength={200}
          value={query}
          onChange={({ target }) => setSearch({ query: target.value, day, offset: 0 })}
        />
        <input
          type="date"
          className="tandem-input"
          aria-label={say({ en: 'Only this day', zh: '只看这一天' })}
          value={day}
          onChange={({ target }) => setSearch({ query, day: target.value, offset: 0 })}
        />
        {total > 0 && !query && !day && (
          <button
            type="button"
            className="tandem-button"
            onClick={deleteAll}
            onBlur={() => setConfirming(false)}
          >
            {say(
              isConfirming
                ? { en: `Really delete all ${total}?`, zh: `确定删除全部 ${total} 条？` }
                : { en: 'Delete all', zh: '全部删除' },
            )}
          </button>
        )}
      </header>
      <ErrorLine>{error}</ErrorLine>
      {data?.total === 0 && (
        <p className="tandem-hint">
          {say(
            query || day
              ? { en: 'Nothing matches.', zh: '没有匹配的记录。' }
              : { en: 'Nothing has been archived.', zh: '还没有存档。' },
          )}
        </p>
      )}
      <ol key={offset}>
        {looks.map((look) => (
          <Look key={look.id} look={look} rate={rate} />
        ))}
      </ol>
      {total > PAGE && (
        <footer>
          <button
            type="button"
            className="tandem-button"
            data-repeats
            disabled={offset === 0}
            onClick={() => turnPage(-1)}
          >
            {say({ en: 'Newer', zh: '较新' })}
          </button>
          <span role="status" className="tandem-hint">
            {say({
              en: `${offset + 1}–${offset + looks.length} of ${total}`,
              zh: `第 ${offset + 1}–${offset + looks.length} 条，共 ${total} 条`,
            })}
          </span>
          <button
            type="button"
            className="tandem-button"
            data-repeats
            disabled={offset + PAGE >= total}
            onClick={() => turnPage(1)}
          >
            {say({ en: 'Older', zh: '较早' })}
          </button>
        </footer>
      )}
    </div>
  )
}
