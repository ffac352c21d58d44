import { useState, type ReactNode, type SyntheticEvent } from 'react'
import { addressOf } from '../../../client/dsh/addresses.ts'
import { useSay } from '../../../client/language.ts'
import type { Reply } from '../../../client/request.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { CheckReply, MediaKind } from '../contract.ts'
import { decoded, type MediaLink } from '../links.ts'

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

export const nameOf = (path: string): string => decoded(path.split(/[/\\]/).at(-1) ?? path)

interface ItemProps {
  sessionId: string
  link: MediaLink
  check: Reply<CheckReply>
  /** Another item has the same name. */
  showsPath: boolean
  onRetry: () => void
}

export function Item({ sessionId, link: { path, kind }, check, showsPath, onRetry }: ItemProps): ReactNode {
  const say = useSay()
  const [state, setState] = useState<'sound-only' | 'broken'>()
  const hasFailed = !check.ok || state === 'broken'
  // With the version in it, since a page shows one picture for an address, however often the file has changed.
  const address = addressOf(
    `/media?${new URLSearchParams({ path, session: sessionId, v: check.ok ? check.version : '' })}`,
  )
  const name = nameOf(path)

  function player(): ReactNode {
    const onError = (): void => setState('broken')
    if (kind === 'image')
      return (
        <a className="tandem-media-picture" href={address} target="_blank" rel="noopener">
          <img src={address} alt={name} loading="lazy" onError={onError} />
        </a>
      )
    const Player = kind
    const onLoadedMetadata = ({ target }: SyntheticEvent): void =>
      setState(target instanceof HTMLVideoElement && target.videoWidth === 0 ? 'sound-only' : undefined)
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

  return (
    <figure className="tandem-media-item" data-kind={hasFailed ? 'failed' : kind}>
      {!hasFailed && player()}
      <figcaption title={path}>
        <span>{hasFailed || showsPath ? path : name}</span>
        {state === 'sound-only' && <span role="status">{say(SOUND_ONLY)}</span>}
        {hasFailed && (
          <>
            <span role="status">{check.ok ? say(UNSHOWABLE[kind]) : check.error}</span>
            <button type="button" className="tandem-link" onClick={() => (setState(undefined), onRetry())}>
              {say({ en: 'Try again', zh: '重试' })}
            </button>
          </>
        )}
      </figcaption>
    </figure>
  )
}
