// Whether a command asked git for what git then did. The person may use git while it runs, so a like verb is not enough.

import { invocationsOf } from '../../../core/shell/invocations.ts'
import type { ShellCommand } from '../../../host/index.ts'

/** These move HEAD in several ways, to places that their words do not name. */
const COMPOUND: Record<string, string[]> = {
  pull: ['merge', 'rebase', 'stash', 'reset'],
  rebase: ['commit', 'stash', 'reset'],
  merge: ['commit', 'stash', 'reset'],
  'cherry-pick': ['commit', 'reset'],
  revert: ['commit', 'reset', 'cherry-pick'],
  am: ['reset'],
  bisect: ['switch'],
  submodule: ['clone', 'switch'],
}
const RESTORERS = ['restore', 'checkout', 'reset', 'apply', 'checkout-index', 'read-tree', 'sparse-checkout']
/** A word that stands for a place which only the shell or git can tell. */
const INDIRECT = /^-$|[$@`]/

function asks([command = '', ...args]: string[], action: string): boolean {
  const [verb = '', second = ''] = action.split(' ')
  const target = /^switch \S+ → (\S+)|^reset to (\S+)/.exec(action)?.slice(1).join('') ?? ''
  const namesTarget = args.some(
    (arg) => arg.startsWith(target) || arg.endsWith(`/${target}`) || INDIRECT.test(arg),
  )
  if (COMPOUND[command]?.includes(verb)) return true
  switch (verb) {
    case 'switch':
      return ['switch', 'checkout', 'stash'].includes(command) && !args.includes('--') && namesTarget
    case 'reset':
      return command === 'reset' && (namesTarget || target === 'HEAD')
    case 'restore':
      return RESTORERS.includes(command)
    case 'stash': {
      const [mode = ''] = args
      const isApplying = ['pop', 'apply', 'branch'].includes(mode)
      return (
        command === verb &&
        !['list', 'show', 'drop', 'clear'].includes(mode) &&
        isApplying === ['pop', 'apply'].includes(second)
      )
    }
    default:
      return command === verb || (second === '--abort' && command === 'reset')
  }
}

/** Git's own options come before its command, and two of them take a value. */
export const fromCommandOn = (args: string[]): string[] =>
  args.slice(args.findIndex((arg, index) => !arg.startsWith('-') && !/^-c$/i.test(args[index - 1] ?? '')))

/** Returns the test of whether a command asks git for an action, such as "switch main → fix". */
export function gitCallsOf({ text, dialect }: ShellCommand): (action: string) => boolean {
  const invocations = dialect === 'program' ? [] : invocationsOf(text, dialect)
  const calls = invocations.filter(({ program }) => program === 'git').map(({ args }) => fromCommandOn(args))
  return (action) => calls.some((call) => asks(call, action))
}
