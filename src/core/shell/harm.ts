// Commands that destroy something or override a safeguard. In doubt, a command counts as one.

import { deletes, editsInPlace, operandsOf } from './gist.ts'
import { invocationsOf, type Dialect, type Invocation } from './invocations.ts'

const PROGRAMS =
  /^(?:erase|rd|ri|unlink|shred|srm|wipe|trash(?:-put)?|rimraf|del-cli|truncate|dd|mkfs.*|fdisk|format|mv|move|ren|(?:move|rename)-item|(?:remove|clear|stop|reset)-\w+|p?kill(?:all)?|taskkill|fuser|kill-port|shutdown|reboot|chown|chgrp|takeown|icacls|set-executionpolicy|su|doas|runas|dropdb|userdel|setenforce|iptables)$/
/** Wherever it stands: as an option, in a script's name, in SQL or in inline code. */
const WORDS = new RegExp(
  [
    /(?<![a-z])(?:sudo|force\w*|--hard|overwrite|reset|clean(?:up|all)?|distclean|purge|prune|wipe|nuke|destroy|uninstall|flush(?:all|db)?|teardown|rollback|fresh)(?![a-z])/,
    /(?<![a-z])(?:drop|delete|truncate|remove|rm|rmtree|rmdir|unlink|kill)(?:sync)?(?![a-z])/,
    /--(?:no-verify|insecure|no-check-certificate|break-system-packages|unsafe-perm|no-sandbox|privileged|accept-data-loss|update-?snapshots?|amend)/,
    /ssl-?verify[= ]+false|strict-ssl[= ]+false|tls_reject_unauthorized|ssl_no_verify|hookspath|husky=0|--trusted-host/,
    /\bskip\w*=|skip-?(?:tests?|checks?|hooks?|verif)|--ignore-errors/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
)
/** For these, `-f` names a file or means something harmless. */
const PLAIN_F =
  /^(?:g?tar|make|gmake|[ef]?grep|rg|awk|g?sed|curl|tail|test|\[|ps|cut|psql|mvnw?|ffmpeg|kubectl|pandoc|helm|docker(?:-compose)?)$/
/** All else that git does can lose work, move it out of sight or rewrite history. */
const SAFE_GIT =
  /^(?:|status|diff|log|show|blame|grep|rev-parse|ls-files|add|commit|init|clone|fetch|pull|push|config|submodule|lfs|remote|branch|switch|describe)$/

function isHarmfulGit(args: string[]): boolean {
  const [word = '', ...rest] = operandsOf(args.filter((_arg, index) => args[index - 1] !== '-c'))
  const own = args.slice(args.indexOf(word) + 1)
  const isNewBranch = word === 'checkout' && own.includes('-b')
  return (
    (!SAFE_GIT.test(word) && !isNewBranch) ||
    own.some((arg) => /^-[a-z]*[DdMBCn]$|^--(?:mirror|discard-changes)/.test(arg) && word !== 'log') ||
    (word === 'push' && rest.some((ref) => /^[+:]/.test(ref)))
  )
}

function isHarmful(invocation: Invocation): boolean {
  const { program, args, overwrites } = invocation
  const has = (option: RegExp): boolean => args.some((arg) => option.test(arg))
  return (
    deletes(invocation) ||
    editsInPlace(invocation) ||
    PROGRAMS.test(program) ||
    overwrites.some((file) => !/^(?:\/dev\/(?:null|std)|\/tmp\/|\$null$|[\d-]$)|\.log$/.test(file)) ||
    (has(/^-[a-zA-Z]{0,3}f[a-zA-Z]{0,3}$/) && !PLAIN_F.test(program)) ||
    (program === 'git' && isHarmfulGit(args)) ||
    (program === 'chmod' && has(/^-R$|777|666|^[ao]?\+r?w/)) ||
    (program === 'curl' && has(/^-[a-zA-Z]*k/)) ||
    (program === 'unzip' && has(/^-[a-z]*o/)) ||
    (/^(?:jest|vitest|npm|pnpm|yarn)$/.test(program) && has(/^-u$/)) ||
    (program.startsWith('docker') && has(/^(?:down|stop|rmi)$/)) ||
    (/^(?:ba|z|)sh$|^pwsh$|^powershell$/.test(program) &&
      has(/^-(?:l?c|command)$/i) &&
      args.some((arg) => arg.includes(' ') && isDestructive(arg, 'bash')))
  )
}

export const isDestructive = (command: string, dialect: Dialect): boolean =>
  WORDS.test(command) || invocationsOf(command, dialect).some(isHarmful)
