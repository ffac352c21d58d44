import { useEffect, type ComponentType, type ReactNode } from 'react'

export interface FileProps {
  sessionId: string
  path: string
}

interface PreviewProps {
  resourceAddress: string
  content: { revision?: number; loaded?: (version: string) => void }
}

/** Turns what dsh gives the body of a file's tab into a session and a path. */
export const filePreviewOf =
  (Content: ComponentType<FileProps>) =>
  ({ resourceAddress, content: { revision, loaded } }: PreviewProps): ReactNode => {
    const [, session = '', path = ''] =
      /^dsh-resource:\/\/file\/session\/([^/]+)\/([^?#]*)/.exec(resourceAddress) ?? []
    // dsh shows a spinner until it is told. The player has one of its own.
    useEffect(() => loaded?.(''), [loaded])
    return <Content key={revision} sessionId={decodeURIComponent(session)} path={decodeURIComponent(path)} />
  }
