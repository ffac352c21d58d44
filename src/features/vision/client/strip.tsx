import { useCallback, useEffect, useRef, useState, type ReactNode } from 'react'
import { CROSS, IconButton } from '../../../client/controls.tsx'
import { addressOf } from '../../../client/dsh/addresses.ts'
import { keepSendEnabled, type ComposerProps } from '../../../client/dsh/composer.ts'
import { useLanguage, useSay } from '../../../client/language.ts'
import { useRemote } from '../../../client/remote.ts'
import { request } from '../../../client/request.ts'
import { deleted, remove } from '../../../client/undo.tsx'
import { createValue, useValue } from '../../../client/value.ts'
import { createScope } from '../../../core/runtime/scope.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { PastedReply, PastedView } from '../contract.ts'
import { takeImages, type Intake } from './intake.ts'

const anyIs = (pasted: PastedView[], wanted: PastedView['state']): boolean =>
  pasted.some(({ state }) => state === wanted)

/** The session that this tab showed last, if images were waiting in it. */
let leftWaiting: string | undefined

function captionOf(pasted: PastedView[], storing: number, model: string): Localized {
  if (storing > 0) return { en: 'Adding…', zh: '正在添加…' }
  if (anyIs(pasted, 'being-read')) return { en: `${model} is looking…`, zh: `${model} 正在看图…` }
  return anyIs(pasted, 'draft')
    ? {
        en: `With your next message here, this goes to ${model} to be described. You can also send it alone.`,
        zh: `在本会话发送下一条消息时，图片会交给 ${model} 转述。也可以单独发送。`,
      }
    : {
        en: `With your queued message, this goes to ${model} to be described.`,
        zh: `排队中的消息发出时，图片会交给 ${model} 转述。`,
      }
}

function Thumbnail({ image: { id, name, state } }: { image: PastedView }): ReactNode {
  const say = useSay()
  const path = `/vision/pasted/${id}`
  return (
    <span className="tandem-thumbnail" data-busy={state === 'being-read'} data-state={state}>
      <a href={addressOf(path)} target="_blank" rel="noopener" title={name}>
        <img src={addressOf(path)} alt={name} />
      </a>
      <IconButton
        label={say({ en: `Remove ${name}`, zh: `移除 ${name}` })}
        icon={CROSS}
        onClick={() => void remove(deleted(name), `${path}?undoable=1`)}
      />
    </span>
  )
}

export function Strip({ sessionId, composer }: ComposerProps): ReactNode {
  const say = useSay()
  const [intake] = useState(() => createValue<Intake>({ storing: 0, refusals: [] }))
  const { storing, refusals } = useValue(intake)
  const dismiss = useCallback(() => intake.set({ ...intake.get(), refusals: [] }), [intake])
  const {
    pasted = [],
    chosen = '',
    problem,
  } = useRemote<PastedReply>(`/vision/pasted?session=${encodeURIComponent(sessionId)}`, `vision/${sessionId}`)
    .data ?? {}
  const hasDrafts = anyIs(pasted, 'draft')
  const shown = useRef(hasDrafts)

  useEffect(() => {
    const scope = createScope(console.error)
    takeImages(scope, { sessionId, composer }, intake, () => shown.current)
    return () => void scope.close()
  }, [sessionId, composer, intake])

  useEffect(() => {
    shown.current = hasDrafts
    if (leftWaiting && leftWaiting !== sessionId)
      void request('/vision/follow', 'POST', { from: leftWaiting, to: sessionId })
    leftWaiting = hasDrafts ? sessionId : undefined
  }, [sessionId, hasDrafts])

  useEffect(() => {
    const scope = createScope(console.error)
    if (hasDrafts) keepSendEnabled(scope)
    return () => void scope.close()
  }, [hasDrafts])

  const language = useLanguage()
  useEffect(dismiss, [language, dismiss])

  useEffect(() => {
    if (!hasDrafts) dismiss()
  }, [hasDrafts, dismiss])

  if (pasted.length + storing + refusals.length === 0) return null
  return (
    <section className="tandem-strip tandem-vision" aria-label={say({ en: 'Your images', zh: '你的图片' })}>
      {pasted.map((image) => (
        <Thumbnail key={image.id} image={image} />
      ))}
      {storing > 0 && <span className="tandem-thumbnail" data-busy />}
      {pasted.length + storing > 0 && (
        <p role="status" data-problem={problem !== undefined}>
          {problem ?? say(captionOf(pasted, storing, chosen))}
        </p>
      )}
      {refusals.length > 0 && (
        <p role="alert" className="tandem-error">
          {refusals.join(' ')}
          <IconButton label={say({ en: 'Dismiss', zh: '关闭' })} icon={CROSS} onClick={dismiss} />
        </p>
      )}
    </section>
  )
}
