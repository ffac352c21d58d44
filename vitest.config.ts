import { defineConfig } from 'vitest/config'

/** These hold the product to its own deadlines, such as a prompt's wait for the trail, so nothing runs beside them. */
const ALONE = ['test/host/{trail*,notify-tabs,notify-desktop,soak}.test.ts']

const onHost = {
  globalSetup: 'test/support/global-setup.ts',
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 20_000 } },
}

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/unit/**/*.test.ts'],
          testTimeout: 30_000,
          expect: { poll: { timeout: 10_000 } },
          maxWorkers: 1,
          sequence: { groupOrder: 1 },
        },
      },
      {
        test: {
          ...onHost,
          name: 'host',
          include: ['test/host/**/*.test.ts'],
          exclude: ALONE,
          maxWorkers: 2,
          sequence: { groupOrder: 2 },
        },
      },
      { test: { ...onHost, name: 'host-alone', include: ALONE, maxWorkers: 1, sequence: { groupOrder: 3 } } },
    ],
  },
})
