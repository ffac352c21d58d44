import { readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { build, transform, type Plugin } from 'esbuild'
import manifest from '../package.json' with { type: 'json' }

export const PROJECT_ROOT = join(import.meta.dirname, '..')

/** dsh loads one script and no style sheet, so CSS is imported as text. */
const cssAsText: Plugin = {
  name: 'css-as-text',
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: 'css', minify: true })
      return { contents: code, loader: 'text' }
    })
  },
}

/** jschardet also guesses each text's language, which we have no use for. Its models for that take over 50 MB of memory. */
const withoutLanguageGuess: Plugin = {
  name: 'without-language-guess',
  setup(bundler) {
    bundler.onLoad({ filter: /jschardet[/\\]build[/\\]pipeline[/\\]language\.js$/ }, () => ({
      contents: 'export const fillLanguages = (_bytes, results) => results',
    }))
  },
}

interface Entries {
  host: string
  client: string
}

const PRODUCT: Entries = { host: 'src/index.ts', client: 'src/client/index.ts' }

/** Threads and child processes, which are started by these names beside `index.js`. */
const HELPERS = {
  'workspace-thread': 'src/compose/workspace-thread.ts',
  'document-reader': 'src/services/documents/child.ts',
  'picture-maker': 'src/features/vision/pictures/child.ts',
  'screen-camera': 'src/features/screen/camera/child.ts',
  'bus-notifier': 'src/desktop/toast/bus-notifier.ts',
  'desktop-helper': 'src/desktop/helper.ts',
}

/** jschardet is trimmed, and the others are needed as dsh starts, where their many small files would be slow to load. Every other library loads on first use. */
const BUILT_IN = ['@hono/node-server', 'hono', 'jschardet', 'jsonc-parser', 'range-parser', 'unbash', 'zod']

async function licenceOf(name: string): Promise<string> {
  const dir = join(PROJECT_ROOT, 'node_modules', name)
  const file = (await readdir(dir)).find((each) => /^licen[cs]e/i.test(each)) ?? 'LICENSE'
  return `==== ${name} ====\n\n${await readFile(join(dir, file), 'utf8')}`
}

export async function bundle(outdir: string, entries: Entries = PRODUCT): Promise<void> {
  await rm(outdir, { recursive: true, force: true })
  const common = { absWorkingDir: PROJECT_ROOT, outdir, bundle: true, logLevel: 'warning' } as const
  const forNode = (entryPoints: Record<string, string>) =>
    build({
      ...common,
      entryPoints,
      platform: 'node',
      target: 'node22',
      format: 'esm',
      mainFields: ['module', 'main'],
      external: Object.keys(manifest.dependencies),
      splitting: true,
      plugins: [withoutLanguageGuess],
    })
  await Promise.all([
    // On its own, since each chunk shared with another entry would be one more file to load as dsh starts.
    forNode({ index: entries.host }),
    forNode({ cli: 'src/cli/main.ts', ...HELPERS }),
    build({
      ...common,
      entryPoints: ['src/core/ipc/child-preload.ts'],
      platform: 'node',
      outExtension: { '.js': '.cjs' },
    }),
    build({
      ...common,
      entryPoints: { client: entries.client },
      platform: 'browser',
      target: 'es2022',
      format: 'cjs',
      minify: true,
      external: ['react', 'react/jsx-runtime'],
      plugins: [cssAsText],
      banner: {
        js: 'window.__ModuleLoader__.load({id:"dsh-tandem",factory(require){const module={exports:{}};',
      },
      footer: { js: 'return module.exports}})' },
    }),
  ])
  await writeFile(join(outdir, 'LICENSES.txt'), (await Promise.all(BUILT_IN.map(licenceOf))).join('\n'))
}
