import { fileName } from '../../core/shell/file-kinds.ts'

export type Area = 'frontend' | 'backend' | 'code' | 'docs' | 'config' | 'files'

const DOCS = /\.(?:mdx?|rst|txt|adoc|tex|docx)$/
const CONFIG =
  /\.(?:jsonc?|ya?ml|toml|ini|cfg|conf|properties|lock|env)$|\.config\.\w+$|^\.|^(?:dockerfile|makefile|requirements.*\.txt)$/
const VIEWS = /\.(?:[jt]sx|vue|svelte|astro|html?|s?css|sass|less|wxml|wxss)$/
const CODE =
  /\.(?:[cm]?[jt]s|py|go|rs|java|kt|scala|rb|php|cs|c|cc|cpp|h|hpp|swift|dart|lua|sh|ps1|r|ex|sql|prisma)$/
const FRONT_WORDS = /^(?:front-?end|client|web|ui|components?|pages|public|static|styles|hooks)$/
const BACK_WORDS =
  /^(?:back-?end|server|api|routes?|routers?|controllers?|handlers?|services?|models?|db|migrations|sql|prisma)$/

/** The part of a project that a file belongs to. `path` is relative to the workspace where it can be. */
export function areaOf(path: string): Area {
  const name = fileName(path).toLowerCase()
  if (CONFIG.test(name)) return 'config'
  if (DOCS.test(name)) return 'docs'
  if (VIEWS.test(name)) return 'frontend'
  if (!CODE.test(name)) return 'files'
  // The outermost word decides: client/api/user.ts is front end.
  const side = path
    .toLowerCase()
    .split(/[/\\.]/)
    .find((word) => FRONT_WORDS.test(word) || BACK_WORDS.test(word))
  if (side === undefined) return 'code'
  return FRONT_WORDS.test(side) ? 'frontend' : 'backend'
}

export const isCode = (area: string): boolean => area === 'frontend' || area === 'backend' || area === 'code'
