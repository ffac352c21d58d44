import type { DshContext } from './host/versions/dsh.ts'

export const name = 'tandem'

/** dsh exits when a row fails to load or to start, so even our imports happen inside the `try`. */
export async function apply(ctx: DshContext, config: unknown): Promise<void> {
  try {
    const [{ compose }, { FEATURES }] = await Promise.all([
      import('./compose/index.ts'),
      import('./features/all.ts'),
    ])
    await compose(ctx, config, FEATURES)
  } catch (error) {
    console.error('dsh-tandem could not start, and dsh goes on without it.', error)
  }
}
