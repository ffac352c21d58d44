// The agent's replies in dsh's chat: rows of ours beneath them, and their text in the page.

import { useLayoutEffect, useState, type RefObject } from 'react'
import type { Scope } from '../../core/runtime/scope.ts'
import { writtenText } from './quotes.ts'
import { defineRow, textOf, type LoggedEvent } from './rows.ts'

export interface ReplyRowProps<Found> {
  node: { data: Found }
}

type ShownReply = { blocks: { kind: string; text?: string }[] }

/** What newer hosts give to the place above the buttons that close a turn. */
export interface TurnEndProps {
  turn: { turn: number; steps: { data: { get: (kind: string) => ShownReply | undefined } }[] }
}

const ROW = '[data-chat-flow-kind]'
const REPLY_KIND = 'assistant-step'

/**
 * With `leavesLast`, a reply that calls no tool gets no row. It may be the last of its turn, and newer hosts
 * disable Branch when a row follows that.
 */
export function defineReplyRow<Found>(
  { kind, leavesLast }: { kind: string; leavesLast: boolean },
  find: (text: string) => Found | undefined,
  fail: (error: unknown) => void,
): object {
  function foundIn({ type, data }: LoggedEvent): Found | undefined {
    const blocks = data?.message?.content ?? []
    if (type !== 'assistant/message' || (leavesLast && !blocks.some((block) => block.type === 'tool-call')))
      return undefined
    return find(textOf(blocks.filter((block) => block.type === 'text')))
  }

  const matches = (event: LoggedEvent): boolean => foundIn(event) !== undefined
  return defineRow({ kind, matches, read: ({ event }) => foundIn(event), level: () => 'turn' }, fail)
}

/** The text of the replies that `leavesLast` leaves. */
export const lastRepliesOf = ({ steps }: TurnEndProps['turn']): string =>
  textOf(
    steps.flatMap(({ data }) => {
      const blocks = data.get(REPLY_KIND)?.blocks ?? []
      return blocks.some(({ kind }) => kind === 'tool-call')
        ? []
        : blocks.filter(({ kind }) => kind === 'text')
    }),
  )

/**
 * The paths of the pictures that dsh itself shows in the turn that `element` is in; undefined until that is known.
 * They are read from the page, since dsh takes only some ways of writing a path, and removes a picture that fails.
 */
export function useHostPictures(element: RefObject<Element>): string[] | undefined {
  const [paths, setPaths] = useState<string[]>()
  useLayoutEffect(() => {
    const turn = element.current?.closest(ROW)?.getAttribute('data-chat-turn')
    const replies = [
      ...document.querySelectorAll(`[data-chat-flow-kind=${REPLY_KIND}][data-chat-turn="${turn}"]`),
    ]
    const read = (): void =>
      setPaths(
        replies
          .flatMap((reply) => [...reply.querySelectorAll('img')])
          .flatMap(({ src }) => new URLSearchParams(src.split('?')[1]).get('path') ?? []),
      )
    read()
    const observer = new MutationObserver(read)
    for (const reply of replies) observer.observe(reply, { childList: true, subtree: true })
    return () => observer.disconnect()
  }, [element])
  return paths
}

/** The number of the turn whose closing buttons `element` is among. */
export const turnAround = (element: Element): number =>
  Number(element.closest('[data-turn-tail]')?.getAttribute('data-turn-tail'))

const kindOf = (row: Element): string | null => row.getAttribute('data-chat-flow-kind')

/** The row of the chat that `node` is in, if that is a reply. */
export function replyAround(node: Node): Element | undefined {
  const row = (node instanceof Element ? node : node.parentElement)?.closest(ROW)
  return row && kindOf(row) === REPLY_KIND ? row : undefined
}

/** The row of buttons that closes a reply's turn. A turn that is still running has none. */
export function actionsAfter(reply: Element): Element | undefined {
  const rows = [...document.querySelectorAll(ROW)]
  const end = rows.slice(rows.indexOf(reply)).find((row) => ['turn-tail', 'user'].includes(kindOf(row) ?? ''))
  return end && kindOf(end) === 'turn-tail' ? end : undefined
}

function replyAbove(element: Element | null): Element | undefined {
  const rows = [...document.querySelectorAll(ROW)]
  return rows
    .slice(
      0,
      Math.max(
        0,
        rows.findIndex((row) => row.contains(element)),
      ),
    )
    .findLast((row) => kindOf(row) === REPLY_KIND)
}

/** The text of the reply that a button stands under, without the model's reasoning. */
export function replyTextAbove(button: Element): string {
  const opening = replyAbove(button)?.querySelector('p, li, h1, h2, h3, pre, td')
  return opening ? writtenText(opening) : ''
}

/** The text of the replies that lies in `range`. */
export const replyTextIn = (range: Range): string =>
  [...document.querySelectorAll(`[data-chat-flow-kind=${REPLY_KIND}]`)]
    .map((reply) => writtenText(reply, range))
    .join('')

/** Hides the reply that `element` stands under, for as long as that is in the page. */
export function useInPlaceOfReply(element: RefObject<Element>): void {
  useLayoutEffect(() => {
    const reply = replyAbove(element.current)
    reply?.setAttribute('data-tandem-replaced', '')
    return () => reply?.removeAttribute('data-tandem-replaced')
  }, [element])
}

/** A page shows one picture for an address, however often the file has changed. So each later use of one gets its own. */
export function refreshHostPictures(scope: Scope): void {
  const shown = new Set<string>()
  let count = 0
  function onLoad({ target }: Event): void {
    if (!(target instanceof HTMLImageElement) || !/\/api\/file\?path=[^&]*$/.test(target.src)) return
    if (shown.has(target.src)) target.src += `&tandem=${++count}`
    else shown.add(target.src)
  }
  for (const { src } of document.images) shown.add(src)
  document.addEventListener('load', scope.guard(onLoad), { capture: true, signal: scope.signal })
}
