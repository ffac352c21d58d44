import { useEffect, useRef, useState, type ReactNode } from 'react'
import type { FileProps } from '../../../client/dsh/file-preview.tsx'
import type { SessionProps } from '../../../client/dsh/page.tsx'
import { useHostPictures } from '../../../client/dsh/replies.ts'
import { useLanguage } from '../../../client/language.ts'
import { request, type Reply } from '../../../client/request.ts'
import { kindOf, type CheckReply } from '../contract.ts'
import type { MediaLink } from '../links.ts'
import { Item, nameOf } from './item.tsx'

type Checks = ReadonlyMap<string, Reply<CheckReply>>

/** What the host says of each path. The last answers stay until the next have all come. */
function useChecks(session: string, paths: string[] | undefined): [Checks | undefined, () => void] {
  const [checks, setChecks] = useState<Checks>()
  const [tries, setTries] = useState(0)
  const [language, list] = [useLanguage(), paths && JSON.stringify(paths)]
  useEffect(() => {
    let isWanted = list !== undefined
    const check = async (path: string) =>
      [path, await request<CheckReply>(`/media/check?${new URLSearchParams({ path, session })}`)] as const
    void Promise.all((JSON.parse(list ?? '[]') as string[]).map(check)).then(
      (all) => isWanted && setChecks(new Map(all)),
    )
    return () => void (isWanted = false)
  }, [session, list, language, tries])
  return [checks, () => setTries(tries + 1)]
}

/** One item for each file, however many paths lead to it. `shownElsewhere` are the pictures that dsh shows itself. */
function Items({
  sessionId,
  links,
  shownElsewhere,
}: SessionProps & { links: MediaLink[]; shownElsewhere: string[] | undefined }): ReactNode {
  const [checks, retry] = useChecks(
    sessionId,
    shownElsewhere && [...shownElsewhere, ...links.map(({ path }) => path)],
  )
  const versionOf = (path: string): string | undefined => {
    const check = checks?.get(path)
    return check?.ok ? check.version : undefined
  }
  const shown = links.filter(({ path, isMention }, index) => {
    const earlier = [...(shownElsewhere ?? []), ...links.slice(0, index).map((link) => link.path)]
    return versionOf(path) ? !earlier.map(versionOf).includes(versionOf(path)) : !isMention
  })
  return shown.map((link) => {
    const check = checks?.get(link.path)
    const showsPath = shown.some((other) => other !== link && nameOf(other.path) === nameOf(link.path))
    return check && <Item key={link.path} {...{ sessionId, link, check, showsPath }} onRetry={retry} />
  })
}

export function Gallery({ sessionId, found }: SessionProps & { found: MediaLink[] }): ReactNode {
  const gallery = useRef<HTMLDivElement>(null)
  const hostPictures = useHostPictures(gallery)
  return (
    <div ref={gallery} className="tandem-media">
      <Items sessionId={sessionId} links={found} shownElsewhere={hostPictures} />
    </div>
  )
}

export const FilePreview = ({ sessionId, path }: FileProps): ReactNode => (
  <div className="tandem-media tandem-media-preview">
    <Items
      sessionId={sessionId}
      links={[{ path, kind: kindOf(path) ?? 'video', isMention: false }]}
      shownElsewhere={[]}
    />
  </div>
)
