// Where dsh is one executable, that is the only Node to be had, and it runs nothing but dsh and what NODE_OPTIONS preloads.

const { TANDEM_HELPER: helper = '' } = process.env
delete process.env.NODE_OPTIONS

process.once('uncaughtException', () => void import(helper))
// A throw from a preloaded file keeps dsh from starting. The listener above keeps the process.
throw new Error('This process is a helper.')
