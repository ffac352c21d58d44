// The least that a plugin with tools can be: it registers those in its config, and does nothing else.

import type { DshContext, DshServices } from '../../src/host/versions/dsh.ts'

export const inject = ['tools']

export function apply(
  ctx: DshContext & Pick<DshServices, 'tools'>,
  { tools }: { tools: { name: string; description: string; parameters: unknown }[] },
): void {
  for (const tool of tools)
    ctx.tools.register({
      ...tool,
      output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
      execute: async () => '',
    })
}
