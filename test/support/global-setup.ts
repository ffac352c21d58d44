import { join } from 'node:path'
import type { TestProject } from 'vitest/node'
import { makeTempDir, removeDir } from '../../rig/files.ts'
import { installDsh } from '../../rig/hosts.ts'
import { installBundle } from '../../rig/install.ts'
import { bundle } from '../../scripts/bundle.ts'

declare module 'vitest' {
  interface ProvidedContext {
    tarball: string
    /** A home with the tarball installed, which each test copies. */
    templateHome: string
    /** A build of the bundle with the features of `probe/` added. */
    probeLib: string
  }
}

export default async function setUp(project: TestProject) {
  const dir = makeTempDir()
  await installDsh()
  // Every dsh that starts then finds its code compiled.
  process.env.NODE_COMPILE_CACHE = join(dir, 'compiled')
  const tarball = await installBundle(join(dir, 'home'))
  await bundle(join(dir, 'probe'), {
    host: 'test/support/probe/host.ts',
    client: 'test/support/probe/client.tsx',
  })
  project.provide('tarball', tarball)
  project.provide('templateHome', join(dir, 'home'))
  project.provide('probeLib', join(dir, 'probe'))
  return () => removeDir(dir)
}
