// How images come to wait with us in a text-only session. In any other they stay with dsh.

import {
  catchImages,
  sendIfEmpty,
  watchSending,
  type ComposerProps,
  type HandBack,
} from '../../../client/dsh/composer.ts'
import { draftImages, onDraftImage, type DraftImage } from '../../../client/dsh/draft-images.ts'
import { pageLanguage } from '../../../client/language.ts'
import { retried } from '../../../client/notices/sent-images.tsx'
import { request, type Reply } from '../../../client/request.ts'
import type { Value } from '../../../client/value.ts'
import { createQueue, type Scope } from '../../../core/runtime/scope.ts'
import type { Localized } from '../../../core/text/language.ts'
import { MODEL_CHECK_MS, type PastedReply } from '../contract.ts'

const UPLOAD_MAX_MB = 25
const IMAGE_ALONE = { en: '[image]', zh: '[图片]' }

export interface Intake {
  /** How many images are on their way to the host. */
  storing: number
  refusals: string[]
}

const tooLarge = ({ name }: File): Localized => ({
  en: `${name} is larger than ${UPLOAD_MAX_MB} MB.`,
  zh: `${name} 超过 ${UPLOAD_MAX_MB} MB。`,
})

/** `hasDrafts` says whether the strip shows an image for the next message. */
export function takeImages(
  scope: Scope,
  { sessionId: session, composer }: ComposerProps,
  intake: Value<Intake>,
  hasDrafts: () => boolean,
): void {
  const query = new URLSearchParams({ session })
  const update = (change: (now: Intake) => Partial<Intake>): void =>
    intake.set({ ...intake.get(), ...change(intake.get()) })
  const inOrder = createQueue()
  let queued = 0
  /** Those of dsh's draft that we have moved or refused. */
  const tried = new Set<string>()
  const untried = (): DraftImage[] => draftImages().filter(({ key }) => !tried.has(key))

  function enqueue(task: () => Promise<unknown>): Promise<unknown> {
    queued++
    return inOrder(task).finally(() => queued--)
  }

  // Asked each time, because the model may have been switched a moment ago.
  async function isTextOnly(): Promise<boolean> {
    const reply = await request<{ takesImages: boolean }>(`/vision/session?${query}`)
    return reply.ok && !reply.takesImages
  }

  /** Returns the stored image's id. */
  async function store(file: File): Promise<string | undefined> {
    update(({ storing }) => ({ storing: storing + 1 }))
    const reply: Reply<{ id: string }> =
      file.size > UPLOAD_MAX_MB * 2 ** 20
        ? { ok: false, error: tooLarge(file)[pageLanguage()] }
        : await request(`/vision/pasted?${new URLSearchParams({ session, name: file.name })}`, 'POST', file)
    update(({ storing, refusals }) => ({
      storing: storing - 1,
      refusals: reply.ok ? refusals : [...new Set([...refusals, reply.error])],
    }))
    return reply.ok ? reply.id : undefined
  }

  async function takeCaught(files: File[], handBack: HandBack): Promise<void> {
    if (!(await isTextOnly())) return handBack('all')
    handBack('the-rest')
    update(() => ({ refusals: [] }))
    for (const file of files) await store(file)
  }

  /** dsh would refuse to send them. One leaves its draft only once it is safe with us. */
  async function takeFromDraft(): Promise<void> {
    if (untried().length === 0 || !(await isTextOnly()) || scope.closed) return
    for (const image of untried()) {
      tried.add(image.key)
      const file = await image.read()
      const id = file && (await store(file))
      if (id && !image.remove()) await request(`/vision/pasted/${id}`, 'DELETE', {})
    }
  }

  const checkDraft = (): unknown => untried().length > 0 && enqueue(takeFromDraft)
  catchImages(scope, (files, handBack) => enqueue(() => takeCaught(files, handBack)))
  onDraftImage(scope, checkDraft)
  scope.every(MODEL_CHECK_MS, checkDraft)

  retried.listen(scope, () => sendIfEmpty(composer, IMAGE_ALONE[pageLanguage()]))
  watchSending(scope, composer, {
    isNeeded: (isEmpty) => queued > 0 || untried().length > 0 || (isEmpty && hasDrafts()),
    async prepare(isEmpty) {
      await enqueue(takeFromDraft)
      if (!isEmpty) return undefined
      // The strip may not have heard yet of an image that has just been stored.
      const reply = await request<PastedReply>(`/vision/pasted?${query}`)
      const isWaiting = reply.ok && reply.pasted.some(({ state }) => state === 'draft')
      return isWaiting ? IMAGE_ALONE[pageLanguage()] : undefined
    },
    // A refused image that is still in dsh's draft keeps the message from going, so its reason stays.
    onPassed() {
      if (draftImages().length === 0) update(() => ({ refusals: [] }))
    },
  })
}
