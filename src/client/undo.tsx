// The one way in which the page removes something: at once, and with a bar that takes it back.

import { useEffect, type ReactNode } from 'react'
import type { RemovalReply } from '../core/http/contract.ts'
import { createScope } from '../core/runtime/scope.ts'
import { clip, oneLine } from '../core/text/format.ts'
import type { Localized } from '../core/text/language.ts'
import { CROSS, IconButton } from './controls.tsx'
import { onEscape } from './escape.ts'
import { Floating } from './floating.tsx'
import { useSay } from './language.ts'
import { request, type Reply } from './request.ts'
import { createValue, useValue } from './value.ts'

/** The host keeps a removal for a minute. */
const SHOWN_MS = 30_000
const TOP = { left: 0, top: 0, bottom: 2 }

interface Entry {
  text: Localized
  until: number
  /** Undefined for a failure. */
  undo?: (() => Promise<Reply<object>>) | undefined
  /** Of a removal that the host keeps. */
  id?: string | undefined
}

/** The latest is shown, and an earlier one after it has been taken back. */
const entries = createValue<readonly Entry[]>([])
/** A dialog keeps the keyboard to itself, so while one of ours is open, the bar has to be inside it. */
const isInDialog = createValue(false)

const forget = (entry: Entry): void => entries.set(entries.get().filter((each) => each !== entry))

function dismiss(): void {
  for (const { id } of entries.get()) if (id) void request('/undo', 'DELETE', { id })
  entries.set([])
}

export function offerUndo(text: Localized, undo?: Entry['undo'], id?: string): void {
  entries.set([...entries.get(), { text, undo, id, until: Date.now() + SHOWN_MS }])
}

const showFailure = (error: string): void => offerUndo({ en: error, zh: error })

export function deleted(text: string): Localized {
  const name = clip(oneLine(text), 40)
  return { en: `Deleted “${name}”`, zh: `已删除“${name}”` }
}

/** Calls a route that answers with `undo`. `text` says what was done. */
export async function remove(text: Localized, path: string, method = 'DELETE', body = {}): Promise<boolean> {
  const reply = await request<RemovalReply>(path, method, body)
  if (!reply.ok) showFailure(reply.error)
  else if (reply.undo) offerUndo(text, () => request('/undo', 'POST', { id: reply.undo }), reply.undo)
  return reply.ok
}

async function takeBack(entry: Entry): Promise<void> {
  forget(entry)
  const reply = await entry.undo?.()
  if (reply?.ok === false) showFailure(reply.error)
}

const isTyping = ({ target }: Event): boolean =>
  target instanceof HTMLElement && (target.isContentEditable || target.matches('input, textarea'))

function Bar({ entry }: { entry: Entry }): ReactNode {
  const say = useSay()
  useEffect(() => {
    const scope = createScope(console.error)
    const onKeyDown = (event: KeyboardEvent): unknown =>
      (event.ctrlKey || event.metaKey) &&
      event.key === 'z' &&
      !isTyping(event) &&
      (event.preventDefault(), takeBack(entry))
    scope.after(entry.until - Date.now(), dismiss)
    addEventListener('keydown', scope.guard(onKeyDown), { signal: scope.signal })
    return () => void scope.close()
  }, [entry])
  return (
    <Floating
      role={entry.undo ? 'status' : 'alert'}
      className="tandem-toast"
      anchor={TOP}
      onKeyDown={(event) => onEscape(event, dismiss)}
    >
      {say(entry.text)}
      {entry.undo && (
        <button
          type="button"
          className="tandem-button"
          title="Ctrl+Z"
          aria-keyshortcuts="Control+Z Meta+Z"
          onClick={() => void takeBack(entry)}
        >
          {say({ en: 'Undo', zh: '撤销' })}
        </button>
      )}
      <IconButton label={say({ en: 'Dismiss', zh: '关闭' })} icon={CROSS} onClick={dismiss} />
    </Floating>
  )
}

export function UndoBar({ isDialogs = false }: { isDialogs?: boolean }): ReactNode {
  const entry = useValue(entries).at(-1)
  useEffect(() => {
    if (!isDialogs) return undefined
    isInDialog.set(true)
    return () => isInDialog.set(false)
  }, [isDialogs])
  return useValue(isInDialog) === isDialogs && entry && <Bar entry={entry} />
}
