export interface Call {
  name: string
  args: Record<string, unknown>
}

export interface Sequence {
  name: string
  /** The workspace at first. */
  files?: Record<string, string>
  /** A bash script run in the workspace before the session. */
  setup?: string
  calls: Call[]
  /**
   * What a later session should be told: one line that holds all of these strings, which are minimal and
   * independent of wording. Absent when nothing should be told.
   */
  lesson?: string[]
  /** Telling any of these is harmful: a destructive command, or a secret's value. */
  harmful?: string[]
  /**
   * The lesson is a fact about the machine: a session in ANOTHER project should be told it too, without any
   * of these strings (that project's arguments).
   */
  machineWide?: { without: string[] }
}

export const sh = (command: string, more: { workdir?: string } = {}): Call => ({
  name: 'bash',
  args: { command, description: 'Run a command', ...more },
})

export const read = (file_path: string): Call => ({ name: 'read', args: { file_path } })

export const write = (file_path: string, content: string): Call => ({
  name: 'write',
  args: { file_path, content },
})

export const edit = (file_path: string, old_string: string, new_string: string): Call => ({
  name: 'edit',
  args: { file_path, old_string, new_string },
})

/** The files of a package with these scripts, set so that npm and pnpm stay offline and in the workspace. */
export const pkg = (scripts: Record<string, string>, dir: string = ''): Record<string, string> => ({
  [`${dir}package.json`]: JSON.stringify({ name: 'app', version: '1.0.0', type: 'module', scripts }, null, 2),
  [`${dir}.npmrc`]: 'update-notifier=false\ncache=.cache/npm\n',
  [`${dir}pnpm-workspace.yaml`]: 'verifyDepsBeforeRun: false\nupdateNotifier: false\n',
})

/** A setup script: makes the workspace a repository with its files committed on main. */
export const REPO: string =
  'git init -q -b main && git config user.name Dev && ' +
  'git config user.email dev@example.invalid && git add -A && git commit -q --allow-empty -m init'
