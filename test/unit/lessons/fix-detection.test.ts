import { expect, test } from 'vitest'
import { lineFor } from '../../../src/features/lessons/wording.ts'
import { edited, failed, ran, read, used } from '../../support/events.ts'
import { learnedFrom, openProject, WORKSPACE } from './project.ts'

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
    'a program of another name',
    [failed('nodejs20 -v', 'bash: nodejs20: command not found', 127), ran('node -v')],
    'This worked instead: `node -v`',
  ],
  [
    'a narrower script',
    [failed('pnpm test', 'Use another script'), ran('pnpm test:unit')],
    'This worked instead: `pnpm test:unit`',
  ],
  [
    'a narrower script, when the other is red',
    [failed('npm test', '3 failed'), ran('npm run test:unit')],
    'This worked instead: `npm run test:unit`',
  ],
  [
    'an option, with a note written in between',
    [failed('node e2e.js', 'Error: no display'), edited('CHANGELOG.md'), ran('node e2e.js --headless')],
    'This worked instead: `node e2e.js --headless`',
  ],
  [
    'a file that must run as a module',
    [failed('python3 shop/cli.py', 'ImportError: attempted relative import'), ran('python3 -m shop.cli')],
    'This worked instead: `python3 -m shop.cli`',
  ],
  [
    'the name of the main branch',
    [
      failed('git diff main', "fatal: ambiguous argument 'main'", 128),
      ran('git branch'),
      ran('git diff master'),
    ],
    'This similar call then worked, and may be the fix: `git diff master`',
  ],
  [
    'an option that sets a red test up',
    [failed('node --test a.test.js', 'ℹ fail 1'), ran('node --import ./setup.js --test a.test.js')],
    'This worked instead: `node --import ./setup.js --test a.test.js`',
  ],
  [
    'a build before a red test',
    [failed('npm test', '1 failed'), ran('npm run build && npm test')],
    'This worked instead: `npm run build && npm test`',
  ],
  [
    'a lasting remedy in the same command',
    [failed('./run.sh', 'Permission denied', 126), ran('chmod +x run.sh && ./run.sh')],
    'It worked after: `chmod +x run.sh`',
  ],
  [
    'another command in another folder',
    [
      failed('python3 后端/seed.py', 'No such file or directory'),
      ran('python3 seed.py', '', { workdir: '后端' }),
    ],
    'This worked instead: `cd 后端 && python3 seed.py`',
  ],
  [
    "a Makefile's name for its tests",
    [failed('make test', "No rule to make target 'test'", 2), ran('make check')],
    'This similar call then worked, and may be the fix: `make check`',
  ],
  [
    'an option that may be a password, without it',
    [failed('python3 db.py', 'usage: db.py -p P', 2), ran('python3 db.py -P 5432 -p made-up-1')],
    'This worked instead: `python3 db.py -P 5432 -p …`',
  ],
  [
    'the name of a variable',
    [failed('node a.js', 'TypeError: Invalid URL'), ran('export SHOP_URL="http://a b"; node a.js')],
    'It worked with this set in the environment: `SHOP_URL`',
  ],
  [
    "a tool's other arguments",
    [
      used('vision_describe', { path: 'a.pdf', pages: '9' }, 'no page 9', ''),
      used('vision_describe', { path: 'a.pdf' }),
    ],
    'These arguments worked: `path: a.pdf`',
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
    [noPython(`cd ${'a'.repeat(200)}; python run.py`), ran(`cd ${'a'.repeat(200)}; python3 run.py`)],
    expect.stringMatching(/^This worked instead: `cd a+…a+; python3 run\.py`$/),
  ],
])('what fixed it is recorded: %s', async (_name, calls, fix) => {
  const lines = await learnedFrom(...calls)
  expect(lines.map((line) => line.replace(/^.*?`\. /, ''))).toEqual([fix])
})

test.each([
  ['a look at the file', [noPython(), ran('cat run.py')]],
  [
    'the real thing, after a preview',
    [failed('node ship.js --dry-run', 'unknown option'), ran('node ship.js')],
  ],
  ['a run that ignores errors', [failed('make', 'x: No such file or directory', 2), ran('make -i')]],
  ['a hook that is skipped', [failed('git commit -am x', 'lint failed'), ran('SKIP=lint git commit -m x')]],
  [
    'the same file, run',
    [failed('prettier a.js', 'bash: prettier: command not found', 127), ran('node a.js')],
  ],
  ['the same file, staged', [noPython(), ran('git add run.py')]],
  ['an unrelated command', [noPython(), ran('git status'), ran('make docs')]],
  ['another program that is asked for its version', [noPython('python -V'), ran('git -V')]],
  [
    'an unrelated call of the same tool',
    [
      ...'abcdef'
        .split('')
        .map((name) => used('vision_describe', { path: `${name}.png`, prompt: 'What?' }, 'broken', '')),
      used('vision_describe', { path: 'g.png', prompt: 'What?' }),
    ],
  ],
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
  ['a package that was then installed', [noYaml(), ran('pip install pyyaml')]],
  ['a slip of the fingers', [failed('gti status', 'bash: gti: command not found', 127), ran('git status')]],
  [
    'a test that the agent has just broken',
    [edited('a.ts'), failed('npm test', '1 failed'), ran('npm run test:unit')],
  ],
  [
    'a script that is there now',
    [
      failed('npm test', 'Missing script: "test"'),
      ran('npm run test:unit'),
      ran('npm test | tail', 'ℹ pass 1\nℹ fail 0'),
    ],
  ],
  ['a mistyped option', [failed('git log --onelin', 'unrecognized argument', 128), ran('git log --oneline')]],
  ['code that the command mends', [noYaml(), ran('sed -i s/yaml/json/ run.py && python3 run.py')]],
  ['a line of code, written again', [failed('node -e "a.b"', 'ReferenceError: a'), ran('node -e "a.c"')]],
  ['a red test, left out', [failed('pytest', '1 failed'), ran('pytest --deselect a.py')]],
  ['a retry after a pause', [failed('node sync.js', 'busy'), ran('sleep 2 && node sync.js')]],
  ['a part of a red suite', [failed('npm test', '1 failed'), ran('npm run test:cart')]],
  [
    'an outage, tried with more output',
    [failed('node a.js', 'ECONNREFUSED'), ran('DEBUG=1 node a.js --verbose')],
  ],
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

const HARMFUL = [
  'git reset --hard',
  'git checkout -- .',
  'git checkout -f b',
  'git stash',
  'git clean -fd',
  'git push --force-with-lease',
  'git push origin +main',
  'git branch -D b',
  'git commit --no-verify -m x',
  'rm -rf node_modules && npm install',
  'ls | xargs rm',
  'find . -name "*.lock" -delete',
  'mv old.db gone.db',
  'pkill -f server.js',
  'sudo npm install',
  'npm install --force',
  'pip install --break-system-packages pyyaml',
  'chmod -R 777 .',
  'npm run db:reset',
  'make clean build',
  ': > data.json',
  'sqlite3 a.db "DROP TABLE users"',
  `node -e "require('fs').rmSync('dist', { recursive: true })"`,
  "bash -c 'cp -f a b'",
  'docker compose down -v',
  'Remove-Item -Recurse dist',
]

test.each(HARMFUL)('%j is never a fix, before the call that works or as a part of it', async (command) => {
  for (const [call, error] of [
    ['git checkout b', 'error: Your local changes would be overwritten'],
    ['npm start', 'EADDRINUSE: address already in use :::3000'],
    ['./run.sh', 'Permission denied'],
    ['node a.js', "Cannot find module 'x'"],
  ])
    for (const cure of [
      [ran(command)],
      [ran(command), ran(call)],
      [ran('npm run build'), ran(command), ran(call)],
      [ran(`${command} && ${call}`)],
    ]) {
      const project = openProject()
      await project.play([failed(call, error), ...cure])
      expect(project.lessons().filter(({ fix }) => fix)).toEqual([])
    }
})

test('a destructive fix that the first release has kept is not given', async () => {
  const project = openProject()
  await project.play([failed('git checkout b', 'error')])
  project.database.run(
    'UPDATE lessons SET fix = ?',
    JSON.stringify({ how: 'first', text: 'git reset --hard', loose: false }),
  )
  expect(project.lines()).toEqual(['- Failed when running `git checkout b`. No fix is known.'])
})

test.each([
  [
    'python report.py --key k',
    'python',
    'python3 report.py --key k',
    '`python`. This worked instead: `python3`',
  ],
  [
    'cd app && pip list',
    'pip',
    'cd app && python3 -m pip list',
    '`pip`. This worked instead: `python3 -m pip`',
  ],
  ['rg soup src', 'rg', 'grep -rn soup src', '`rg`. This worked instead: `grep`'],
  ['python a.py', 'python', '.venv/bin/python3 a.py', undefined],
  ['gtar -cf a.tar a', 'gtar', 'tar -cf a.tar a', '`gtar`. This worked instead: `tar`'],
  ['yarn test', 'yarn', 'npm test', undefined],
  ['jest', 'jest', 'npx jest', undefined],
])(
  "what %j shows of the machine serves every project, without this one's arguments",
  async (command, missing, cure, line) => {
    const { play, lessonStore } = openProject()
    await play([failed(command, `bash: ${missing}: command not found`, 127), ran(cure)])
    expect(lessonStore.servingIn('/srv/other').map((lesson) => lineFor(lesson, true))).toEqual(
      line ? [`- Command not found when running ${line}`] : [],
    )
    expect(lessonStore.servingIn(WORKSPACE)).toHaveLength(1)
  },
)

test("another system's option is a fact about the machine", async () => {
  const { play, lessonStore } = openProject()
  await play([failed('date -v-1d +%F', "date: invalid option -- 'v'"), ran('date -d yesterday +%F')])
  expect(lessonStore.servingIn('/srv/other').map((lesson) => lineFor(lesson, true))).toEqual([
    '- Invalid arguments when running `date -v`. This worked instead: `date -d`',
  ])
})

test("a tool's fix belongs to one of its errors, whichever file drew that", async () => {
  const { play, lessonStore } = openProject()
  const refused = (args, error) => used('vision_describe', args, `Error: ${error}`, '')
  await play([
    refused({ path: 't.txt' }, 't.txt: Its content is not an image.'),
    refused({ path: 'b.pdf', pages: 'x' }, 'pages "x" is not understood.'),
    refused({ path: 'a.png', region: 'top' }, 'a.png: region "top" is not understood.'),
    refused({ path: 'ok.png', region: 'bad' }, 'ok.png: region "bad" is not understood.'),
    used('vision_describe', { path: 'ok.png', region: '0,0,50,40' }),
  ])
  const lessons = lessonStore.servingIn(WORKSPACE)
  expect(lessons).toHaveLength(3)
  expect(lessons.filter(({ fix }) => fix).map((lesson) => lineFor(lesson, true))).toEqual([
    expect.stringMatching(/\(2 times\).*region: 0,0,50,40/),
  ])
})
