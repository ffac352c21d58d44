import { useRef, useState, type ReactNode, type SyntheticEvent } from 'react'
import { addressOf } from '../../../client/dsh/addresses.ts'
import type { SessionProps } from '../../../client/dsh/page.tsx'
import { useHostPictures } from '../../../client/dsh/replies.ts'
import { useSay } from '../../../client/language.ts'
import { request } from '../../../client/request.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { MediaKind } from '../contract.ts'
import { decoded, leadsTo, type MediaLink } from '../links.ts'

const UNPLAYABLE = {
  en: 'This browser cannot play it: the file is damaged, or in a format that the browser lacks.',
  zh: '此浏览器无法播放：文件已损坏，或浏览器不支持这种格式。',
}
const UNSHOWABLE: Record<MediaKind, Localized> = {
  video: UNPLAYABLE,
  audio: UNPLAYABLE,
  image: {
    en: 'This browser cannot show it: the file is damaged, or is no picture.',
    zh: '此浏览器无法显示：文件已损坏，或并非图片。',
  },
}
const SOUND_ONLY = {
  en: 'Only the sound plays: the file has no picture, or one in a format that this browser lacks.',
  zh: '只能播放声音：文件没有画面，或此浏览器不支持它的视频格式。',
}

const nameOf = (path: string): string => decoded(path.split(/[/\\]/).at(-1) ?? path)

function Item({ sessionId, link: { path, kind, isMention } }: SessionProps & { link: MediaLink }): ReactNode {
  const say = useSay()
  const [state, setState] = useState<'loading' | 'loaded' | 'sound-only' | { absent?: string }>('loading')
  const query = new URLSearchParams({ path, session: sessionId })
  const [name, address] = [nameOf(path), addressOf(`/media?${query}`)]

  // The element says only that it failed. The host knows whether the file is to be had.
  async function explain(): Promise<void> {
    const reply = await request(`/media/check?${query}`)
    setState(reply.ok ? {} : { absent: reply.error })
  }

  function player(): ReactNode {
    const onError = (): void => void explain()
    if (kind === 'image')
      return (
        <a className="tandem-media-picture" href={address} target="_blank" rel="noopener">
          <img
            src={address}
            alt={name}
            loading={isMention ? 'eager' : 'lazy'}
            onLoad={() => setState('loaded')}
            onError={onError}
          />
        </a>
      )
    const Player = kind
    const onLoadedMetadata = ({ target }: SyntheticEvent): void =>
      setState(target instanceof HTMLVideoElement && target.videoWidth === 0 ? 'sound-only' : 'loaded')
    return (
      <Player
        src={`${address}&pieces=1`}
        aria-label={name}
        controls
        preload="metadata"
        onLoadedMetadata={onLoadedMetadata}
        onError={onError}
      />
    )
  }

  const hasFailed = typeof state === 'object'
  if (hasFailed && isMention && state.absent) return null
  return (
    <figure
      className="tandem-media-item"
      data-kind={hasFailed ? 'failed' : kind}
      hidden={isMention && state === 'loading'}
    >
      {!hasFailed && player()}
      <figcaption title={path}>
        <span>{hasFailed ? path : name}</span>
        {state === 'sound-only' && <span role="status">{say(SOUND_ONLY)}</span>}
        {hasFailed && (
          <>
            <span role="status">{state.absent ?? say(UNSHOWABLE[kind])}</span>
            <button type="button" className="tandem-link" onClick={() => setState('loading')}>
              {say({ en: 'Try again', zh: '重试' })}
            </button>
          </>
        )}
      </figcaption>
    </figure>
  )
}

export function Gallery({ sessionId, found }: SessionProps & { found: MediaLink[] }): ReactNode {
  const gallery = useRef<HTMLDivElement>(null)
  const hostPictures = useHostPictures(gallery)
  const isLeftToUs = (link: MediaLink): boolean =>
    link.kind !== 'image' || hostPictures?.every((path) => !leadsTo(link, path)) === true
  return (
    <div ref={gallery} className="tandem-media">
      {found.filter(isLeftToUs).map((link) => (
        <Item key={link.path} sessionId={sessionId} link={link} />
      ))}
    </div>
  )
}
