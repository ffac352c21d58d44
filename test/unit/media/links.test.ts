import { expect, test } from 'vitest'
import { linksIn } from '../../../src/features/media/links.ts'
import { candidatesFor } from '../../../src/host/tools/written-paths.ts'

test.each([
  ['[demo](/tmp/demo.mp4)', '/tmp/demo.mp4'],
  ['![图](./out/图 表 (1).PNG "title")', './out/图 表 (1).PNG'],
  ['[a](<my clips/a.mov>)', 'my clips/a.mov'],
  ['[a](a.mp3#t=10)', 'a.mp3'],
  ['[a](file:///C:/Users/me/a%20b.mkv)', 'file:///C:/Users/me/a%20b.mkv'],
  ['[a](C:\\Users\\me\\_new\\a.wav).', 'C:\\Users\\me\\_new\\a.wav'],
  ['[`out/a.webm`](/srv/out/a.webm)', '/srv/out/a.webm'],
  ['[/srv/a.webm](/srv/a.webm)', '/srv/a.webm'],
  ['[notes](a.md) and [clip](a.ogv)', 'a.ogv'],
  ['[a](sandbox:/mnt/data/a.png)', 'sandbox:/mnt/data/a.png'],
  ['Hear [it][1].\n\n[1]: out/a.flac', 'out/a.flac'],
  ['<video controls src="out/a.m4v"></video>', 'out/a.m4v'],
  ['1. ```html\n   <img src="logo.png">\n   ```\n> ```\n> ![a](b.png)\n> ```\nthen [v](v.mp4)', 'v.mp4'],
  ['见 <file:///tmp/a.m4a>。', 'file:///tmp/a.m4a'],
])('%j is a link', (reply, path) => {
  expect(linksIn(reply)).toMatchObject([{ path, isMention: false }])
})

test('paths that only end alike are all kept', () => {
  const paths = linksIn('[a](plot.png) [b](/srv/old/plot.png), `a.mp4` and [c](data.mp4)')!.map(
    ({ path }) => path,
  )
  expect(paths).toEqual(['plot.png', '/srv/old/plot.png', 'a.mp4', 'data.mp4'])
})

test.each([
  ['Saved as `out/my clip.mp4`.', 'out/my clip.mp4'],
  ['Saved to /tmp/a.mp4.', '/tmp/a.mp4'],
  ['已保存到/tmp/演示.mp4，请查看', '/tmp/演示.mp4'],
  ['已保存到 输出/演示.mp4', '输出/演示.mp4'],
  ['`My Videos/My Song - Live.mp3`', 'My Videos/My Song - Live.mp3'],
  ['Saved to `v.mp4`', 'v.mp4'],
  ...['../out/a.mp4', '.\\out\\a.mp4', 'out\\a.mp4', '.cache/a.png', 'out.v2/a.png', '~/a.png'].map(
    (path) => [`See ${path}.`, path],
  ),
  ['**D:\\clips\\a.ogg**', 'D:\\clips\\a.ogg'],
])('%j is a mention', (reply, path) => {
  expect(linksIn(reply)).toContainEqual(expect.objectContaining({ path, isMention: true }))
})

test.each([
  '[a](https://example.org/a.mp4) https://example.org/b/c.png //example.org/d.png',
  '[a](a.svg) [b](/tmp/a.mp4.txt) /tmp/b.png.bak',
  '```md\n[a](/tmp/a.mp4)\n```',
  'Write `[a](/tmp/a.mp4)`, run `ffmpeg -i in/a.mov out/a.mp4`, rename `logo.png` or `img/*.png`',
])('%j shows nothing', (reply) => {
  expect(linksIn(reply)).toBeUndefined()
})

const LINUX = { isWindows: false, isWsl: false, home: '/home/me', workspace: '/srv/shop' }
const WINDOWS = { isWindows: true, isWsl: false, home: 'C:\\Users\\me', workspace: 'D:\\shop' }

test.each([
  [LINUX, 'file://localhost/tmp/a%20b.mp4', '/tmp/a b.mp4'],
  [LINUX, '/tmp/100%.mp4', '/tmp/100%.mp4'],
  [LINUX, '.\\out\\a.mp4', '/srv/shop/out/a.mp4'],
  [LINUX, 'out/my\\_clip\\(1\\).mp4', '/srv/shop/out/my_clip(1).mp4'],
  [LINUX, '~/a.mp4', '/home/me/a.mp4'],
  [{ ...LINUX, isWsl: true }, 'C:\\clips\\a.mp4', '/mnt/c/clips/a.mp4'],
  [WINDOWS, 'file:///C:/clips/%E5%9B%BE.png', 'C:\\clips\\图.png'],
  [WINDOWS, 'file://C:\\clips\\a.mp4', 'C:\\clips\\a.mp4'],
  [WINDOWS, 'C:\\\\clips\\\\a.mp4', 'C:\\clips\\a.mp4'],
  [WINDOWS, '/c/clips/a.mp4', 'c:\\clips\\a.mp4'],
  [WINDOWS, 'out/a.mp4', 'D:\\shop\\out\\a.mp4'],
  [{ ...WINDOWS, workspace: '\\\\nas\\work\\shop' }, 'a.mp4', '\\\\nas\\work\\shop\\a.mp4'],
])('a path is found as models write it (%#)', (whereabouts, written, path) => {
  expect(candidatesFor(written, whereabouts)).toContain(path)
})

test.each([
  '\\\\other\\share\\a.png',
  'file://other/share/a.png',
  '//other/share/a.png',
  '\\\\?\\UNC\\other\\a.png',
])('Windows is never made to open %j on another computer', (written) => {
  expect(candidatesFor(written, WINDOWS)).toEqual([])
})
