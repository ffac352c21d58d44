import { useState, type ReactNode } from 'react'
import { BIN, ErrorLine, Icon, IconButton } from '../../../client/controls.tsx'
import { addressOf } from '../../../client/dsh/addresses.ts'
import { pageLanguage, useSay } from '../../../client/language.ts'
import { useRemote } from '../../../client/remote.ts'
import { request } from '../../../client/request.ts'
import type { LooksReply, LookView } from '../contract.ts'

const [PAGE, SHOWN_MAX] = [20, 500]
const THUMB =
  'M4.3 6.3l2.2-4.5c1 0 1.6.8 1.4 1.8l-.4 1.9h3.4c.8 0 1.3.7 1.1 1.4l-1 4c-.1.5-.6.9-1.1.9H4.3zM4.3 6.3H2v5.5h2.3'
const RATINGS = [
  { rating: 'good', label: { en: 'Good remark', zh: '说得好' } },
  { rating: 'bad', label: { en: 'Bad remark', zh: '说得不好' } },
] as const

type Act = (path: string, method: string, body?: object) => void

function Look({
  look: { id, at, seen, remark, rating, file },
  act,
}: {
  look: LookView
  act: Act
}): ReactNode {
  const say = useSay()
  const [hasPicture, setHasPicture] = useState(file !== '')
  const path = `/screen/looks/${id}`
  const time = new Date(at).toLocaleString(pageLanguage(), {
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
  })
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
                onClick={() => act(path, 'PATCH', { rating: rating === each.rating ? '' : each.rating })}
              >
                <Icon path={THUMB} />
              </button>
            ))}
          <IconButton
            label={say({ en: 'Delete this look', zh: '删除这条记录' })}
            icon={BIN}
            onClick={() => act(path, 'DELETE')}
          />
        </header>
        {remark && <p>{remark}</p>}
        {(seen !== remark || !seen) && (
          <p className="tandem-hint">
            {seen || say({ en: 'No model has looked at this one.', zh: '这张截图没有被模型看过。' })}
          </p>
        )}
      </div>
    </li>
  )
}

export function Timeline(): ReactNode {
  const say = useSay()
  const [query, setQuery] = useState('')
  const [limit, setLimit] = useState(PAGE)
  const [isConfirming, setConfirming] = useState(false)
  const [error, setError] = useState<string>()
  const { data } = useRemote<LooksReply>(
    `/screen/looks?${new URLSearchParams({ q: query, limit: String(limit) })}`,
    'screen',
  )
  // The last list stays while the next is on its way, so that the page does not jump at each key.
  const [shown, setShown] = useState<LooksReply>({ looks: [], total: 0 })
  if (data && data !== shown) setShown(data)
  const { looks, total } = shown

  const act: Act = (path, method, body = {}) =>
    void request(path, method, body).then((reply) => setError(reply.ok ? undefined : reply.error))

  function deleteAll(): void {
    if (isConfirming) act('/screen/looks', 'DELETE')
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
          onChange={({ target }) => setQuery(target.value)}
        />
        {total > 0 && !query && (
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
            query
              ? { en: 'Nothing matches.', zh: '没有匹配的记录。' }
              : { en: 'Nothing has been archived.', zh: '还没有存档。' },
          )}
        </p>
      )}
      <ol>
        {looks.map((look) => (
          <Look key={look.id} look={look} act={act} />
        ))}
      </ol>
      {total > looks.length && limit < SHOWN_MAX && (
        <button type="button" className="tandem-link" onClick={() => setLimit(limit * 2)}>
          {say({ en: `Show more of ${total}`, zh: `显示更多（共 ${total} 条）` })}
        </button>
      )}
    </div>
  )
}
