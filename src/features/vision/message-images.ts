// Which images go with which message. In a busy session several messages may wait, each with its own.

import { keepRecent } from '../../core/runtime/lru.ts'

const MESSAGES_KEPT = 200

export interface MessageImages {
  /** A message that is sent takes those of `imageIds` that are free. Sent again after an edit, it keeps what it had. */
  claim: (messageId: string, imageIds: string[]) => void
  release: (messageId: string) => void
  isFree: (imageId: string) => boolean
  /** A message that was sent before dsh started has whatever is free. */
  isClaimedBy: (messageIds: string[], imageId: string) => boolean
}

export function createMessageImages(): MessageImages {
  const messageImages = new Map<string, { imageIds: string[]; isOpen: boolean }>()
  const isFree = (imageId: string): boolean =>
    ![...messageImages.values()].some(({ imageIds, isOpen }) => isOpen && imageIds.includes(imageId))
  return {
    isFree,
    claim(messageId, free) {
      const imageIds = messageImages.get(messageId)?.imageIds ?? free.filter(isFree)
      keepRecent(messageImages, messageId, { imageIds, isOpen: true }, MESSAGES_KEPT)
    },
    release: (messageId) => void Object.assign(messageImages.get(messageId) ?? {}, { isOpen: false }),
    isClaimedBy: (messageIds, imageId) =>
      messageIds.some((id) => messageImages.get(id)?.imageIds.includes(imageId) ?? isFree(imageId)),
  }
}
