import * as z from 'zod'
import { isSecretFile } from '../../core/secrets/secret-files.ts'
import { binaryDiffs, documentReads, type ReadFile } from '../../host/index.ts'
import { DOCUMENT_MAX_BYTES, formatOf } from '../../services/documents/formats.ts'
import { OMISSIONS } from '../../services/workspace/wording.ts'
import type { Feature } from '../feature.ts'

const settings = z.object({ enabled: z.boolean().default(true) })

const PDF = '%PDF-'
/** How a PDF, a zip and Office's older container begin. */
const SIGNATURES = [PDF, 'PK\x03\x04', '\xd0\xcf\x11\xe0']
const HEAD_BYTES = 1024

/** A text file may have a document's name, and stays the text file that it is. */
function isReallyDocument({ bytes }: ReadFile): boolean {
  const head = bytes && Buffer.from(bytes.subarray(0, HEAD_BYTES)).toString('latin1')
  return (
    head === undefined || head.includes(PDF) || SIGNATURES.some((signature) => head.startsWith(signature))
  )
}

function refusalOfWrite(file: ReadFile, text: string): string | undefined {
  if (!isReallyDocument(file) || (formatOf(file.path) === 'pdf' && text.startsWith(PDF))) return undefined
  return 'it is a document, which plain text would destroy. What read shows of it is only extracted text. Change it with a program for its format, or write the text to another file.'
}

export const documents: Feature<typeof settings> = {
  name: 'documents',
  title: { en: 'Read Office files and PDFs', zh: '读取 Office 文件和 PDF' },
  summary: {
    en: "The agent can read Word, Excel, PowerPoint and PDF files as text, and cannot write text over them. dsh's Review shows how they changed.",
    zh: '智能体可以按文本读取 Word、Excel、PowerPoint 和 PDF 文件，且不能用文本覆盖它们。dsh 的审阅面板会显示它们的改动。',
  },
  settings,

  start({ scope, degrade, host, services, language }) {
    const { page, compareVersions } = services.useDocuments({ scope, degrade })
    host.use(
      documentReads({
        maxBytes: DOCUMENT_MAX_BYTES,
        isDocument: (path) => formatOf(path) !== undefined,
        refusalOfWrite,
        async read(file, range) {
          const format = formatOf(file.path)
          if (!format || !isReallyDocument(file)) return undefined
          if (isSecretFile(file.path)) return { refusal: OMISSIONS.secret.en }
          const found = file.bytes
            ? await page(file.bytes, format, range)
            : ({ omission: 'too-large' } as const)
          return 'omission' in found ? { refusal: OMISSIONS[found.omission].en } : found
        },
      }),
    )
    host.use(
      binaryDiffs(async (versions) => {
        const format = formatOf(versions.path)
        if (!format || isSecretFile(versions.path)) return undefined
        const found = await compareVersions(versions, format)
        if (found.omission) return { diff: `[${OMISSIONS[found.omission][language()]}]` }
        return { ...found, diff: found.diff ?? '' }
      }),
    )
  },
}
