import { messageOf } from '../../core/runtime/errors.ts'
import { fine, problem, type Check } from './check.ts'

/** Those with a binary for each system, which an install can leave out. */
const LOADERS = {
  sharp: () => import('sharp'),
  'pdfjs-dist': () => import('pdfjs-dist/legacy/build/pdf.mjs'),
}

export async function checkLibraries(): Promise<Check[]> {
  const findings: Check[] = []
  for (const [name, load] of Object.entries(LOADERS))
    await load().catch((error: unknown) =>
      findings.push(
        problem('libraries', `${name}: ${messageOf(error)}`, {
          en: 'Remove Tandem and add it again, with optional packages allowed.',
          zh: '请卸载 Tandem 后重新安装，并允许安装可选依赖。',
        }),
      ),
    )
  return findings.length > 0 ? findings : [fine('libraries', Object.keys(LOADERS).join(', '))]
}
