import { reasonOf, Refusal } from '../../core/runtime/errors.ts'
import { clip } from '../../core/text/format.ts'
import { countOf, type Language } from '../../core/text/language.ts'
import type { ContextSource, Occasion, SessionInfo } from '../../host/index.ts'
import type { Reach } from './confinement.ts'
import type { Describer } from './describe.ts'
import type { ImageStore, KeptImage } from './image-store.ts'
import type { MessageImages } from './message-images.ts'

/** For all of a message's images together. */
const DESCRIPTIONS_MAX_CHARS = 40_000

const LEAD =
  "The user attached images to the message above. They are not shown to you, so here is a vision model's account of each, which may hold mistakes. To ask about one, call vision_describe with its path."
const QUESTION =
  'Someone pasted this into a chat with an assistant that cannot see it. Say what kind of picture it is and describe it completely. Transcribe its text exactly, in its own language, above all any error, and mention whatever is marked or highlighted.'

const FAILED = 'It could not be described. Tell the user why:'

interface SourceOptions {
  imageStore: ImageStore
  messageImages: MessageImages
  describer: Describer
  reachFor: (session: SessionInfo) => Promise<Reach>
  language: () => Language
  onChange: () => void
}

/** Pasted images are described only once their message is sent, so one that is removed again never leaves this computer. */
export function createImageSource({
  imageStore,
  messageImages,
  describer,
  reachFor,
  language,
  onChange,
}: SourceOptions): ContextSource & { isBeingRead: (id: string) => boolean } {
  const reading = new Set<string>()
  /** By session, then by image. */
  const accounts = new Map<string, Map<string, string>>()

  async function describe(
    { id, path }: KeptImage,
    session: SessionInfo,
    signal: AbortSignal,
  ): Promise<[string, string]> {
    reading.add(id)
    onChange()
    try {
      const requester = {
        via: 'paste',
        sessionId: session.id,
        reach: await reachFor(session),
        signal,
      } as const
      const { abouts, text } = await describer.describe({ paths: [path], prompt: QUESTION }, requester)
      return [id, `${abouts.join()}\n${text}`]
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      return [id, `${FAILED} ${reasonOf(error).en}`]
    } finally {
      reading.delete(id)
      onChange()
    }
  }

  const imagesFor = ({ session, kind, promptIds }: Occasion): KeptImage[] =>
    kind === 'prompt'
      ? imageStore.waiting(session.id).filter(({ id }) => messageImages.isClaimedBy(promptIds, id))
      : []

  return {
    holds(occasion) {
      const images = imagesFor(occasion)
      if (images.length === 0) return undefined
      return {
        summary: { en: 'Your images were not sent', zh: '你的图片没有发出' }[language()],
        lead: 'The user attached images to the message above, but they were withdrawn or could not be read.',
        data: images.map(({ name }) => name).join('\n'),
      }
    },
    isBeingRead: (id) => reading.has(id),
    async prepare(occasion, signal) {
      const [{ session, promptIds }, images] = [occasion, imagesFor(occasion)]
      if (images.length === 0) return false
      const described = await Promise.all(images.map((image) => describe(image, session, signal)))
      if (!signal.aborted) accounts.set(session.id, new Map(described))
      // After a stop, they are free for the next message.
      promptIds.forEach(messageImages.release)
      onChange()
      return !signal.aborted
    },
    take({ session }, messageId) {
      const described = accounts.get(session.id)
      accounts.delete(session.id)
      // Meanwhile one may have been removed, or another pasted for the next message.
      const images = imageStore.waiting(session.id).filter(({ id }) => described?.has(id))
      if (images.length === 0) return undefined
      imageStore.setAside(
        images.map(({ id }) => id),
        messageId,
      )
      const entries = images.map(({ id, name, path }, index) =>
        clip(
          `Image ${index + 1}, "${name}". Path: ${path}\n${described?.get(id)}`,
          Math.floor(DESCRIPTIONS_MAX_CHARS / images.length),
        ),
      )
      const failed = images.filter(({ id }) => described?.get(id)?.startsWith(FAILED)).length
      const summary = {
        en: `${countOf(images.length, 'image')} that you attached${failed ? `: ${failed} could not be read` : ''}`,
        zh: `你附上的 ${images.length} 张图片${failed ? `：${failed} 张未能识别` : ''}`,
      }
      return { summary: summary[language()], lead: LEAD, data: entries.join('\n\n') }
    },
    settle(messageId, logged) {
      imageStore.settle(messageId, logged)
      onChange()
    },
  }
}
