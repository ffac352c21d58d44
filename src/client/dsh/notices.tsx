// Our messages to the model, in dsh's chat. rc.8 shows their raw text. Newer hosts hide them, or call one
// that starts a turn "Execution requested".

import { useEffect, useLayoutEffect, useState, type ComponentType, type ReactNode } from 'react'
import { createValue, useValue } from '../value.ts'
import { defineRow, textOf, type LoggedEvent, type Match } from './rows.ts'

const PACKAGE = 'dsh-tandem'
export const NOTICE_ROW = 'tandem-notices'

export interface LoggedNotice {
  id: string
  summary: string
  text: string
  pictures: object[]
}

export interface NoticesProps {
  sessionId: string
  /** Those that the model got in one step. */
  notices: LoggedNotice[]
  Picture: ComponentType<{ picture: object }>
}

interface RowData {
  /** Undefined outside a step. */
  step: string | undefined
  seq: number
  notices: LoggedNotice[]
}

interface RowProps {
  sessionId: string
  node: { data: RowData }
  loadImage?: (attachment: object) => Promise<string>
  renderMessageImages?: (owner: { images: { attachment: object }[]; align: 'start' }) => ReactNode
}

function noticeIn({ data: { id = '', source, content = [] } = {} }: LoggedEvent): LoggedNotice | undefined {
  if (source?.plugin !== PACKAGE && source?.kind !== `plugin:${PACKAGE}`) return undefined
  const pictures = content.flatMap(({ type, attachment }) => (type === 'image' && attachment) || [])
  return { id, summary: source.summary ?? '', text: textOf(content), pictures }
}

/**
 * A row cannot be changed by a later event, so each notice gets a row with its step's notices so far, and only the
 * last is drawn. With `followsPrompt` the person's message gets one too, which puts the row below it.
 */
export function defineNoticeRow(followsPrompt: boolean, fail: (error: unknown) => void): object {
  function read({ event, location }: Match, previous: () => RowData | undefined): RowData | undefined {
    const step = location.step && `${location.turn?.turn}/${location.step.step}`
    const [before, notice] = [previous(), noticeIn(event)]
    const notices = [...(step && before?.step === step ? before.notices : []), ...(notice ? [notice] : [])]
    return notices.length > 0 ? { step, seq: event.seq, notices } : undefined
  }

  return defineRow<RowData>(
    {
      kind: NOTICE_ROW,
      matches: (event) =>
        event.type === 'user/message' &&
        (noticeIn(event) !== undefined || (followsPrompt && event.data?.source?.kind === 'user')),
      read,
      level: ({ location }) => (location.step?.step === 1 ? 'input' : 'turn'),
    },
    fail,
  )
}

/** The data of the rows in the page. */
const mounted = createValue<readonly RowData[]>([])

function useIsLastOfStep(data: RowData): boolean {
  useLayoutEffect(() => {
    mounted.set([...mounted.get(), data])
    return () => mounted.set(mounted.get().filter((each) => each !== data))
  }, [data])
  const isLater = ({ seq, notices }: RowData): boolean =>
    seq > data.seq && notices[0]?.id === data.notices[0]?.id
  return useValue({ subscribe: mounted.subscribe, get: () => !mounted.get().some(isLater) })
}

/** A style in our row, so that dsh's own rows come back if ours should fail. */
function hostRowsHidden(notices: LoggedNotice[]): string {
  const keys = notices.map(({ id }) => `[data-chat-flow-key$="${CSS.escape(id)}"]`)
  return `:is([data-chat-flow-kind=context], [data-chat-flow-kind=turn-trigger]):is(${keys.join()}),
    [data-chat-flow-kind=${NOTICE_ROW}]:not(:has(style)) { display: none !important }`
}

function LoadedPicture({ picture, load }: { picture: object; load: RowProps['loadImage'] }): ReactNode {
  const [address, setAddress] = useState<string>()
  // dsh may no longer have the file. The row then shows no picture.
  useEffect(() => void load?.(picture).then(setAddress, () => {}), [picture, load])
  return address && <img src={address} alt="" />
}

export const noticeRowOf =
  (Content: ComponentType<NoticesProps>) =>
  ({ sessionId, node: { data }, loadImage, renderMessageImages }: RowProps): ReactNode => {
    const [Picture] = useState<NoticesProps['Picture']>(
      () =>
        ({ picture }: { picture: object }) =>
          renderMessageImages?.({ images: [{ attachment: picture }], align: 'start' }) ?? (
            <LoadedPicture picture={picture} load={loadImage} />
          ),
    )
    return (
      useIsLastOfStep(data) && (
        <>
          <style>{hostRowsHidden(data.notices)}</style>
          <Content sessionId={sessionId} notices={data.notices} Picture={Picture} />
        </>
      )
    )
  }
