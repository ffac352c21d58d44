import { statSync } from 'node:fs'
import { Refusal } from '../../core/runtime/errors.ts'
import { expandPath, isWithin, realPath, unquoted } from '../../core/storage/paths.ts'
import { clip } from '../../core/text/format.ts'
import { candidatesFor, whereabouts } from '../../host/index.ts'
import type { Attached } from '../../host/index.ts'
import type { VisionSettings } from './settings.ts'

export interface Reach {
  /** Where relative paths start. */
  workspace: string | undefined
  roots: string[]
  /** What dsh has stored for the session, which can also be named by its id. */
  attached?: Attached[]
}

export function reachOf(
  { roots, extraRoots }: Pick<VisionSettings, 'roots' | 'extraRoots'>,
  workspace: string | undefined,
  pasted: string[],
): Reach {
  const chosen =
    roots.length > 0
      ? roots.map(expandPath)
      : [...(workspace ? [workspace] : []), ...extraRoots.map(expandPath)]
  return { workspace, roots: [...chosen, ...pasted].map(realPath) }
}

/** What lies within both. */
export const narrowed = (reach: Reach, other: Reach): Reach => ({
  workspace: reach.workspace,
  roots: reach.roots.flatMap((root) =>
    other.roots.flatMap((each) => (isWithin(root, each) ? each : isWithin(each, root) ? root : [])),
  ),
})

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile()
  } catch {
    // Whatever the cause, there is no file that could be read.
    return false
  }
}

/** What dsh shows a text-only model in an image's place, or the id alone. */
const ATTACHMENT_ID = /^(?:\[?image omitted.*|attachment )?(sha256:[\da-f]{8,64})\]?$/

/** The real path of a file within reach. Of a path outside it, not even its existence is told. */
export function locate(written: string, { workspace, roots, attached = [] }: Reach): string {
  const [, id] = ATTACHMENT_ID.exec(unquoted(written)) ?? []
  const paths = id
    ? attached.filter((each) => each.id.startsWith(id)).map(({ path }) => path)
    : candidatesFor(unquoted(written), whereabouts(workspace))
  const open = [...roots, ...attached.map(({ path }) => realPath(path))]
  const allowed = paths.map(realPath).filter((path) => open.some((root) => isWithin(root, path)))
  const found = allowed.find(isFile)
  if (found) return found
  const name = clip(written, 200)
  if (id)
    throw new Refusal(
      { en: `${name}: this session has no such attachment.`, zh: `${name}：当前会话中没有这个附件。` },
      404,
    )
  if (allowed.length > 0)
    throw new Refusal(
      { en: `${name}: there is no such file, or it is a folder.`, zh: `${name}：文件不存在，或者是文件夹。` },
      404,
    )
  throw new Refusal(
    {
      en: `${name} is outside the folders that vision may read. The user can add one under Settings, Tandem, Describe images.`,
      zh: `${name} 不在视觉功能允许读取的文件夹内。只有用户可以在“设置 → Tandem → 让模型看图”中添加。`,
    },
    403,
  )
}
