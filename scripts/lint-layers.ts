// A lint rule for the directions of imports in `src/`. It knows a feature by its folder, so a new one needs no entry.

import { dirname, relative, resolve, sep } from 'node:path'

const SHARED_WITH_BROWSER =
  /^(?:core\/(?:http\/(?:contract|topics)|runtime\/(?:scope|signal)|text\/(?:cut-diff|durations|format|language|markdown))|desktop\/hotkey|services\/[^/]+\/(?:contract|wording))\.ts$/

/** What each top folder may import, besides itself. Those that are not listed may import anything. */
const MAY_IMPORT: Partial<Record<string, RegExp>> = {
  core: /^$/,
  host: /^core\//,
  desktop: /^core\//,
  services: /^(?:core\/|desktop\/|host\/index\.ts$)/,
  features: /^(?:core\/|desktop\/|services\/|host\/index\.ts$)/,
  compat: /^(?:core\/|features\/|host\/index\.ts$)/,
}

const featureOf = (path: string): string | undefined => /^features\/([^/]+)\//.exec(path)?.[1]
const isBrowserCode = (path: string): boolean => /^(?:features\/[^/]+\/)?client\//.test(path)

/** Why `file` may not import `target`. Both are relative to `src/`. */
function faultOf(file: string, target: string): string | undefined {
  const [own, other] = [featureOf(file), featureOf(target)]
  if (own && other && own !== other) return 'The composition root hands one feature to another.'
  if (isBrowserCode(file))
    return isBrowserCode(target) || other || SHARED_WITH_BROWSER.test(target)
      ? undefined
      : 'This file is not shared with the browser.'
  if (isBrowserCode(target)) return 'Only the browser can use browser code.'
  const [layer = ''] = file.split('/')
  const isAllowed = target.startsWith(`${layer}/`) || (MAY_IMPORT[layer]?.test(target) ?? true)
  return isAllowed ? undefined : `${layer}/ may not import ${target}. See docs/architecture.md.`
}

interface ImportNode {
  source?: { value?: unknown } | null
}

interface RuleContext {
  cwd: string
  filename: string
  report: (problem: { node: ImportNode; message: string }) => void
}

function create({ cwd, filename, report }: RuleContext): Record<string, (node: ImportNode) => void> {
  const inSource = (path: string): string => relative(resolve(cwd, 'src'), path).replaceAll(sep, '/')
  function check(node: ImportNode): void {
    const specifier = node.source?.value
    if (typeof specifier !== 'string') return
    const file = inSource(filename)
    const message = specifier.startsWith('.')
      ? faultOf(file, inSource(resolve(dirname(filename), specifier)))
      : specifier.startsWith('node:') && isBrowserCode(file) && 'Browser code cannot use Node.'
    if (message) report({ node, message })
  }
  return {
    ImportDeclaration: check,
    ImportExpression: check,
    ExportNamedDeclaration: check,
    ExportAllDeclaration: check,
  }
}

export default { meta: { name: 'tandem' }, rules: { layers: { create } } }
