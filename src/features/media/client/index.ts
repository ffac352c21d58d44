import { refreshHostPictures } from '../../../client/dsh/replies.ts'
import type { ClientFeature } from '../../../client/features.ts'
import { EXTENSIONS, kindOf } from '../contract.ts'
import { linksIn } from '../links.ts'
import styles from './gallery.css'
import { FilePreview, Gallery } from './gallery.tsx'

const PLAYED = EXTENSIONS.filter((extension) => kindOf(`.${extension}`) !== 'image')

export const mediaClient: ClientFeature = {
  name: 'media',
  start({ scope, page }) {
    page.addStyles(styles)
    page.addUnderReplies('media', linksIn, Gallery)
    page.addFilePreview('media', { en: 'Player', zh: '播放器' }, PLAYED, FilePreview)
    refreshHostPictures(scope)
  },
}
