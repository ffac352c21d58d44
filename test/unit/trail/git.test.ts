// With the real git.

import { execSync } from 'node:child_process'
import { existsSync, readdirSync, statSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { GIT_ENV, runInShell } from '../../../rig/git.ts'
import { many, OUTSIDE, typingIn, watched } from '../../support/engine.ts'

const LINES = 'one\ntwo\nthree\nfour\nfive\nsix\nseven\n'
const FILES = { 'a.txt': LINES, 'b.txt': 'b\n', 'notes.md': 'notes\n', '.gitignore': '*.gen\n' }
/** On `work`: a.txt changed, b.txt deleted, and two files added. */
const SETUP = `git init -qb main && git add . && git commit -qm base && git switch -qc work && sed -i s/one/ONE/ a.txt &&
  git rm -q b.txt && mkdir lib && echo c > lib/c.txt && echo d > lib/d.txt && git add . && git commit -qm work`
const DIVERGE = 'git switch -q main && sed -i s/one/uno/ a.txt && git commit -qam other'

async function inRepository(more = 'true', files = FILES) {
  const trail = await watched(files, (cwd) =>
    execSync(`${SETUP} && ${more}`, { cwd, env: { ...process.env, ...GIT_ENV }, stdio: 'pipe' }),
  )
  const sh = (script: string) => runInShell(trail.workspace, `${script} || true`)
  const told = async () => (await trail.deliver()).replace(/\b[a-f\d]{7}\b/g, 'ID')
  return Object.assign(trail, { sh, told, after: async (script: string) => (await sh(script), told()) })
}

describe.runIf(process.platform === 'linux')('git', () => {
  const BACK = '4 files changed (1 created, 1 modified, 2 deleted)'
  const FORTH = '4 files changed (2 created, 1 modified, 1 deleted)'
  const ON_MAIN = 'git switch -q main'

  test.each([
    ['true', 'git switch main', `switch work → main: ${BACK}`],
    ['true', 'git checkout HEAD~', `switch work → HEAD~: ${BACK}`],
    ['true', 'git reset --hard HEAD~', `reset to HEAD~ on work (ID → ID): ${BACK}`],
    ['true', 'git reset HEAD~', 'reset to HEAD~ on work (ID → ID): no net change to files'],
    ['true', 'git revert --no-edit HEAD', `revert on work (ID → ID): ${BACK}`],
    ['true', 'git switch -c other', 'switch work → other: no net change to files'],
    [
      'true',
      'git switch main && git switch work',
      'switch work → main, then switch main → work: no net change to files',
    ],
    [
      'true',
      'git commit --amend -m "Say it"',
      'commit --amend on work (ID → ID "Say it"): no net change to files',
    ],
    ['true', 'git checkout main -- a.txt b.txt', 'restore on work: 2 files changed (1 created, 1 modified)'],
    ['true', 'git restore -s main a.txt', 'restore on work: 1 file changed'],
    ['true', 'git switch --orphan empty', 'switch work → empty: 5 files changed (5 deleted)'],
    ['git switch -q --orphan empty', 'git switch work', 'switch empty → work: 5 files changed (5 created)'],
    ['echo x >> a.txt && echo y >> notes.md', 'git stash push -- a.txt', 'stash on work: 1 file changed'],
    [`${DIVERGE} && ! git merge work`, 'git checkout --theirs a.txt', 'restore on main: 1 file changed'],
    [ON_MAIN, 'git cherry-pick -n work', `cherry-pick or revert --no-commit on main: ${FORTH}`],
    [ON_MAIN, 'git merge work', `merge work on main (ID → ID): ${FORTH}`],
    [ON_MAIN, 'git merge --squash work', `merge --squash on main, not finished: ${FORTH}`],
    [ON_MAIN, 'git pull . work', `pull on main (ID → ID): ${FORTH}`],
    [ON_MAIN, 'git cherry-pick work', `cherry-pick on main (ID → ID): ${FORTH}`],
    [
      `${ON_MAIN} && echo x >> notes.md && git commit -qam x && git switch -q work`,
      'git rebase main',
      'rebase onto main on work (ID → ID): 1 file changed',
    ],
    [DIVERGE, 'git merge work', `merge work on main, not finished: ${FORTH}; conflicts in "a.txt"`],
    [DIVERGE, 'git cherry-pick work', `cherry-pick ID on main, not finished: ${FORTH}; conflicts in "a.txt"`],
    [
      `${DIVERGE} && git switch -q work`,
      'git rebase main',
      'rebase onto main on work (ID → ID), not finished: 1 file changed; conflicts in "a.txt"',
    ],
    [`${DIVERGE} && ! git merge work`, 'git merge --abort', `merge --abort on main: ${BACK}`],
    [
      `${DIVERGE} && git switch -q work && ! git rebase main`,
      'git rebase --abort',
      'rebase --abort on work (ID → ID): 1 file changed',
    ],
    [
      'echo x >> a.txt && echo new > new.txt',
      'git stash -u',
      'stash on work: 2 files changed (1 modified, 1 deleted)',
    ],
    [
      'echo x >> a.txt && echo new > new.txt && git stash -u',
      'git stash pop',
      'stash pop on work: 2 files changed (1 created, 1 modified)',
    ],
    ['echo x >> a.txt && git stash', 'git stash apply', 'stash apply on work: 1 file changed'],
    [
      `sed -i s/ONE/1/ a.txt && git stash && ${ON_MAIN}`,
      'git stash pop',
      'stash apply on main: 1 file changed; conflicts in "a.txt"',
    ],
    ['echo x >> a.txt', 'git restore .', 'restore on work: 1 file changed'],
    [
      'git config core.logAllRefUpdates false && rm -r .git/logs',
      'git switch main',
      `switch work → main: ${BACK}`,
    ],
    ['git config core.autocrlf true', 'git switch main', `switch work → main: ${BACK}`],
    [
      'true',
      'git worktree add -b side tree',
      'worktree add on side (ID) in "tree": 5 files changed (5 created)',
    ],
    [
      'git worktree add -qb side tree',
      'git -C tree reset --hard main',
      `reset to main on side (ID → ID) in "tree": ${BACK}`,
    ],
  ])('after %s, "%s" is one line', async (before, script, line) => {
    const trail = await inRepository(before)
    trail.sample = typingIn('me@desk: ~/project')
    expect(await trail.after(script)).toBe(`git ${line}`)
    expect(await trail.told()).toBe('')
  })

  test('edits beside a switch keep their diffs: one carried along, and one of a file that git has just written', async () => {
    const trail = await inRepository()
    const told = await trail.after('echo mine >> notes.md && git switch main && sed -i s/seven/7/ a.txt')
    expect(told.match(/^[-+].*/gm)!.sort()).toEqual(['+7', '+mine', '-seven'])
    expect(told).toMatch(/\ngit switch work → main: 4 files changed[^\n]*$/)
  })

  test.each(['git add .', 'git commit -qam mine', 'git status', 'git stash && git stash pop'])(
    'an edit keeps its diff after "%s"',
    async (script) => {
      const trail = await inRepository()
      expect(await trail.after(`echo mine >> notes.md && ${script}`)).toContain(
        `modified "notes.md" ${OUTSIDE}\n@@ -1,1 +1,2 @@\n notes\n+mine`,
      )
    },
  )

  test.each(['echo notes > notes.md', 'sed -i /mine/d notes.md && sleep 0.01'])(
    'an edit that is undone by hand with "%s" is not git’s for a `git status` after it',
    async (undo) => {
      const trail = await inRepository('echo mine >> notes.md')
      await sleep(200)
      expect(await trail.after(`${undo} && git status`)).toMatch(/^modified "notes.md" [^]*-mine$/)
    },
  )

  test('a repository that is made anew is not compared with the old one', async () => {
    const trail = await inRepository()
    expect(await trail.after('rm -rf .git && git init -qb fresh && git add . && git commit -m first')).toBe(
      'git commit on fresh (ID "first"): no net change to files',
    )
  })

  test.each([
    ['git stash list', 'git stash', 'stash on work'],
    ['git switch third', 'git stash -q; git switch main', 'switch work → main'],
    ['git checkout -- main', 'git switch -f main', 'switch work → main'],
    ['git reset -q HEAD b.txt', 'git reset --hard main', 'reset to main'],
  ])('while the agent runs "%s", the person’s "%s" is told', async (agents, mine, action) => {
    const trail = await inRepository('echo x >> notes.md')
    trail.agentStarts(`${agents}; sleep 3`)
    expect(await trail.after(mine)).toContain(action)
  })

  test('an edit that is stashed before it was told is not told, and `git mv` is a rename', async () => {
    const trail = await inRepository()
    trail.write({ 'notes.md': 'mine\n' })
    await trail.settle()
    expect(await trail.after('git stash')).toBe('git stash on work: no net change to files')
    expect(await trail.after('git mv a.txt z.txt')).toBe(`renamed "a.txt" to "z.txt" ${OUTSIDE}`)
  })

  test('resolving a conflict is an edit, and concluding the merge a line', async () => {
    const trail = await inRepository(`${DIVERGE} && ! git merge work`)
    trail.write({ 'a.txt': LINES.replace('one', 'both') })
    const told = await trail.after('git commit -a --no-edit')
    expect(told).toMatch(
      /\+both\n[^]*\ngit commit on main \(ID → ID "Merge branch 'work'"\): no net change to files$/,
    )
  })

  test('what the agent asks git to do is its own, and what the person does meanwhile is not', async () => {
    const trail = await inRepository()
    const finish = trail.agentStarts('git stash; git checkout main')
    await trail.sh('git checkout main')
    await finish()
    expect(await trail.told()).toBe('')
    trail.agentStarts('git commit -am x; sleep 9')
    expect(await trail.after('git switch work')).toMatch(/^git switch main → work: 4 files/)
  })

  test('what git did while nothing watched is one line too, beside an edit from that time', async () => {
    const trail = await inRepository()
    await trail.follow({ watch: false })
    await trail.sh('git switch main && sed -i s/seven/7/ a.txt')
    await sleep(100)
    await trail.follow({ watch: true })
    expect(await trail.told()).toMatch(
      /^modified "a.txt" .*\n[^]*-seven\n\+7\ngit switch work → main: 4 files changed[^\n]*$/,
    )
  })

  test('a checkout of thousands of files is one line', async () => {
    const trail = await inRepository('git switch -q main && git rm -rq big && git commit -qm small', {
      ...FILES,
      ...many(3000, (index) => `big/${index % 30}/${index}.txt`),
    })
    await trail.sh('git switch work')
    await expect.poll(trail.pending, { timeout: 25_000 }).toHaveLength(3004)
    expect(await trail.told()).toBe(
      'git switch main → work: 3004 files changed (3002 created, 1 modified, 1 deleted)',
    )
  })

  test('what git would see is watched: a tracked file though it is ignored, and nothing that its excludes name', async () => {
    const trail = await inRepository(
      `mkdir .idea out && echo 1 | tee kept.gen .idea/run.xml out/kept.js && echo out >> .gitignore && git add -f . && git commit -qm more &&
       echo private.md >> .git/info/exclude && echo '*.mine' > .git/global && git config core.excludesFile .git/global`,
    )
    const names = [
      'kept.gen',
      '.idea/run.xml',
      'out/kept.js',
      'other.gen',
      '.idea/other.xml',
      'out/other.js',
      'private.md',
      'a.mine',
    ]
    trail.write(Object.fromEntries(names.map((name) => [name, '2\n'])))
    expect(await trail.pending()).toEqual([
      'modified .idea/run.xml',
      'modified kept.gen',
      'modified out/kept.js',
    ])
    await trail.deliver()
    await trail.sh('echo notes.txt >> .git/info/exclude')
    await trail.settle()
    trail.write({ 'notes.txt': 'private\n' })
    expect(await trail.deliver()).toBe('')
  })

  test('no hook or configured program runs, and nothing in .git is written', async () => {
    const trail = await inRepository()
    await trail.follow({ watch: false })
    const spy = 'touch ../ran; cat'
    await trail.sh(`git switch main && echo x >> a.txt && echo '* filter=spy diff=spy' > .git/info/attributes &&
      for key in core.fsmonitor core.pager diff.external diff.spy.textconv filter.spy.clean filter.spy.smudge; do git config $key '${spy}'; done &&
      printf '#!/bin/sh\\n${spy}' > .git/hooks/post-index-change && chmod +x .git/hooks/post-index-change`)
    const stamps = () =>
      ['', ...readdirSync(trail.at('.git'), { recursive: true, encoding: 'utf8' })].map(
        (name) => statSync(trail.at(`.git/${name}`)).ctimeMs,
      )
    const before = stamps()
    await trail.follow({ watch: true })
    expect(await trail.told()).toContain('git switch work → main')
    expect([existsSync(trail.at('../ran')), stamps()]).toEqual([false, before])
  })
})
