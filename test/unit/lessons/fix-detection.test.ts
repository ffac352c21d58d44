import { expect, test } from 'vitest'
import { edited, failed, ran, read, used } from '../../support/events.ts'
import { learnedFrom, openProject } from './project.ts'

const noPython = (command = 'python run.py') => failed(command, 'bash: python: command not found', 127)
const noYaml = () => failed('python3 run.py', "ModuleNotFoundError: No module named 'yaml'")
const busyPort = () => failed('node server.js', 'EADDRINUSE: address already in use :::3000')
const slowBuild = () => ran('npm run build', '[timed out after 120000ms]')
const gone = (file_path) => used('read', { file_path }, '', 'FS_NOT_FOUND')
const slowFetch = (url) => used('web_fetch', { url }, 'timed out', 'TOOL_TIMEOUT')

test.each([
  ['another program', [noPython(), ran('python3 run.py')], 'This worked instead: `python3 run.py`'],
  [
    'another program, after looking around',
    [noPython(), ran('which python3'), ran('cat run.py'), ran('ls'), ran('python3 run.py')],
    'This worked instead: `python3 run.py`',
  ],
  [
    'another runner, whose tests are red',
    [failed('npm test', 'bash: npm: command not found', 127), failed('pnpm test', '1 failed')],
    'This worked instead: `pnpm test`',
  ],
  [
    'another script',
    [failed('npm run dev', 'Missing script: "dev"'), ran('npm run'), ran('npm run start')],
    'This similar call then worked, and may be the fix: `npm run start`',
  ],
  [
    'another argument',
    [failed('cat a.txt', 'No such file or directory'), ran('cat b.txt'), ran('cat c.txt')],
    'This similar call then worked, and may be the fix: `cat b.txt`',
  ],
  [
    'an install, rather than a call that only shared the program',
    [noYaml(), ran('python3 other.py'), ran('pip install pyyaml'), ran('python3 run.py')],
    'It worked after: `pip install pyyaml`',
  ],
  [
    'an option',
    [failed('npm install', 'npm error ERESOLVE'), ran('npm install --legacy-peer-deps')],
    'This worked instead: `npm install --legacy-peer-deps`',
  ],
  [
    'a variable',
    [busyPort(), ran('PORT=3001 node server.js')],
    'This worked instead: `PORT=3001 node server.js`',
  ],
  [
    'another search program',
    [failed('rg soup src', 'bash: rg: command not found', 127), ran('grep -rn soup src')],
    'This worked instead: `grep -rn soup src`',
  ],
  [
    'an install',
    [noYaml(), ran('pip install pyyaml'), ran('ls'), ran('python3 run.py')],
    'It worked after: `pip install pyyaml`',
  ],
  [
    'a stop',
    [busyPort(), ran('pkill -f server.js'), ran('node server.js')],
    'It worked after: `pkill -f server.js`',
  ],
  [
    'a permission',
    [failed('./run.sh', 'Permission denied', 126), ran('chmod +x run.sh'), ran('./run.sh')],
    'It worked after: `chmod +x run.sh`',
  ],
  [
    'a pull',
    [failed('git push', '! [rejected]'), ran('git pull --rebase'), ran('git push')],
    'It worked after: `git pull --rebase`',
  ],
  [
    'a folder',
    [failed('npm test', 'ENOENT: package.json', 254), ran('npm test', '', { workdir: 'web' })],
    'It worked in this folder: `web`',
  ],
  [
    'a change of folder in the command',
    [failed('npm test', 'ENOENT: package.json', 254), ran('ls'), ran('cd web && npm test')],
    'This worked instead: `cd web && npm test`',
  ],
  [
    'more time',
    [slowBuild(), ran('npm run build', '', { timeoutMs: 600_000 })],
    'It worked with a longer timeoutMs: `600000`',
  ],
  [
    'the background',
    [slowBuild(), ran('npm run build', '', { run_in_background: true })],
    'It was then run as a background job.',
  ],
  [
    'an approval',
    [
      ran('npm install', '[sandbox: file access denied]\n[exit code: 1]'),
      ran('npm install', '', { sandbox_permissions: 'danger-full-access' }),
    ],
    'It worked once the user approved wider sandbox access.',
  ],
  [
    'another path',
    [gone('config.yml'), read('README.md'), read('etc/config.yaml')],
    'This worked instead: `etc/config.yaml`',
  ],
  [
    'a fresh read',
    [used('edit', { file_path: 'a.ts' }, '', 'FS_EDIT_NOT_FOUND'), read('a.ts'), edited('a.ts')],
    'It worked after reading the file just before the change.',
  ],
  [
    'another program, behind a pipe',
    [ran('python run.py 2>&1 | tail', 'bash: python: command not found'), ran('python3 run.py 2>&1 | tail')],
    'This worked instead: `python3 run.py 2>&1 | tail`',
  ],
  [
    'a script of several lines',
    [noPython(), ran('# run it\ncd app\npython3 run.py')],
    'This worked instead: `cd app; python3 run.py`',
  ],
  [
    'the end of a long command',
    [noPython(`A=${'a'.repeat(200)} python run.py`), ran(`A=${'a'.repeat(200)} python3 run.py`)],
    expect.stringMatching(/^This worked instead: `A=a+…a+ python3 run\.py`$/),
  ],
])('what fixed it is recorded: %s', async (_name, calls, fix) => {
  const lines = await learnedFrom(...calls)
  expect(lines.map((line) => line.replace(/^.*?`\. /, ''))).toEqual([fix])
})

test.each([
  ['a look at the file', [noPython(), ran('cat run.py')]],
  ['an unrelated command', [noPython(), ran('git status'), ran('make docs')]],
  ['an install alone', [noYaml(), ran('pip install pyyaml')]],
  [
    'the same program, much later',
    [noYaml(), ...['a', 'b', 'c', 'd', 'e'].map(read), ran('python3 other.py')],
  ],
  ['a question to the program', [noYaml(), ran('python3 --version')]],
  ['a hidden failure', [noPython(), ran('python run.py | tail', 'python: command not found')]],
  ['a background start', [busyPort(), ran('node server.js', '', { run_in_background: true })]],
  ['another file', [gone('a.txt'), read('b.txt')]],
  ['a file of another kind', [gone('src/Button.tsx'), read('src/Button.css')]],
  ['another script, when a package is missing', [noYaml(), ran('python3 other.py')]],
  ['a command that cannot fail', [noYaml(), ran('python3 run.py --help 2>/dev/null || true')]],
  ['a deletion', [failed('rm build/out.js', 'No such file or directory'), ran('rm -rf dist')]],
  ['a reset', [failed('git checkout develop', 'file not found'), ran('git reset --hard HEAD')]],
])('%s is no fix', async (_name, calls) => {
  expect(await learnedFrom(...calls)).toEqual([expect.stringMatching(/No fix is known\.$/)])
})

test.each([
  ['a command', [slowBuild(), ran('npm run build')]],
  ['a command, twice', [slowBuild(), slowBuild(), ran('sleep 5'), ran('npm run build')]],
  ['a command with another description', [slowBuild(), ran('npm run build', '', { description: 'Again' })]],
  ['a tool', [slowFetch('http://localhost/a'), used('web_fetch', { url: 'http://localhost/a' })]],
  [
    'a site that is back',
    [slowFetch('http://localhost/a'), used('web_fetch', { url: 'http://localhost/b' })],
  ],
  ['a file that was then made', [gone('a.txt'), used('write', { file_path: 'a.txt', content: '' })]],
  ['a script that was then corrected', [failed('./check', 'wrong'), edited('check'), ran('./check')]],
  [
    'a file that a command missed, and was then made',
    [failed('cat a.json', 'No such file or directory'), used('write', { file_path: 'a.json' })],
  ],
  [
    'a retry with an unrelated script in between',
    [failed('node f.mjs', 'EACCES'), ran('node o.mjs'), ran('node f.mjs')],
  ],
])('a failure that goes away by itself teaches nothing: %s', async (_name, calls) => {
  expect(await learnedFrom(...calls)).toEqual([])
})

test('a fixed lesson stays through later successes and failures, and takes a better fix', async () => {
  const project = openProject()
  await project.play([noPython(), ran('python3 run.py'), ran('python3 run.py --fast')])
  await project.play([ran('python3 run.py'), noPython('python other.py')], 'later')
  expect(project.lines()).toEqual([
    '- Command not found when running `python run.py` (2 times). This worked instead: `python3 run.py`',
  ])
  await project.play([ran('uv run other.py')], 'later')
  expect(project.lines()).toEqual([
    '- Command not found when running `python other.py` (2 times). This worked instead: `uv run other.py`',
  ])
})

test('a later session can supply the fix, or show that an outage is over', async () => {
  const project = openProject()
  await project.play([noPython(), slowBuild()])
  await project.play([ran('python3 run.py'), ran('npm run build')], 'later')
  expect(project.lines()).toEqual([
    '- Command not found when running `python run.py`. This worked instead: `python3 run.py`',
  ])
})
