// Uses the site in headless Chromium as a person would. FRAGSTEP_SITE is its folder.
const assert = require('node:assert/strict');
const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const http = require('node:http');
const os = require('node:os');
const path = require('node:path');
const {after, before, test} = require('node:test');
const {chromium} = require('playwright-core');

const TYPES = {'.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml'};
const SHADER = 'void main() {\n  float x = 20.0;\n  x += 1.0;\n  gl_FragColor = vec4(x);\n}\n';

// A plain host, with no special headers, that has the site in a folder.
const server = http.createServer((request, response) => {
  const name = path.basename(request.url.replace(/\/$/, '/index.html'));
  fs.readFile(path.join(process.env.FRAGSTEP_SITE, name), (error, bytes) => {
    response.writeHead(error ? 404 : 200, {'Content-Type': TYPES[path.extname(name)] ?? 'text/plain'}).end(bytes);
  });
});
let browser;
let address;

before(async () => {
  await new Promise(resolve => server.listen(0, '127.0.0.1', resolve));
  address = `http://127.0.0.1:${server.address().port}/tools/fragstep/`;
  browser = await chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium'], {encoding: 'utf8'}).trim(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });
});

after(async () => {
  await browser.close();
  server.close();
});

async function eventually(read, pattern) {
  const deadline = Date.now() + 60000;
  let text;
  while (!pattern.test(text = await read()) && Date.now() < deadline) await new Promise(go => setTimeout(go, 100));
  assert.match(text, pattern);
  return text;
}

// A user with a browser profile of their own.
async function visit(t, url = address, options = {}) {
  const context = await browser.newContext({permissions: ['clipboard-read', 'clipboard-write'], ...options});
  const page = await context.newPage();
  const problems = [];
  page.on('pageerror', error => problems.push(error.message));
  page.on('request', request => request.url().startsWith(address) || problems.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(url);
  const user = {
    page,
    sees: title => eventually(() => page.title(), title),
    press: async (...keys) => { for (const key of keys) await page.keyboard.press(key); },
    copies: (key, pattern) => eventually(async () => {
      await user.press(key);
      return page.evaluate('navigator.clipboard.readText()');
    }, pattern),
    reads: pattern => user.copies('Control+Shift+C', pattern),
    pastes: async text => {
      await user.sees(/^Start/);
      await page.evaluate(pasted => globalThis.navigator.clipboard.writeText(pasted), text);
      await user.press('Control+V');
      await user.sees(/^Pasted/);
    },
  };
  return user;
}

test('paste, click a pixel, step, edit, reload, and send a link', async t => {
  const user = await visit(t);
  await user.pastes(SHADER);
  await eventually(async () => {
    await user.page.mouse.click(150, 170);
    return user.page.title();
  }, /pixel \d+,\d+ - main, line 2 /);
  await user.press('F10', 'F2');
  await user.reads(/x = 21\b/);

  const detail = async () => (await user.page.screenshot()).length;
  const usualDetail = await detail();
  await user.press('Control+2', 'Control+Home', 'ArrowDown', 'End');
  await user.page.keyboard.type(' x *= 2.0; // é');
  await user.page.keyboard.insertText('波🌊');
  await user.reads(/x = 41\b/);
  assert.ok(await detail() > usualDetail * 0.8, 'new glyphs have blanked the window');
  const link = await user.copies('Alt+U', /#fragstep=1\./);
  const place = /pixel.*/.exec(await user.page.title())[0];

  await user.page.reload();
  await user.sees(/^Pasted/);
  await user.press('Control+2', 'Control+A');
  await user.copies('Control+C', /x \*= 2\.0; \/\/ é波🌊\n/);

  const friend = await visit(t, link);
  await friend.reads(/x = 41\b/);
  assert.equal(/pixel \S+/.exec(await friend.page.title())[0], /pixel \S+/.exec(place)[0]);
});

test('a dropped folder opens with its include, and saving downloads', async t => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'shaders '));
  t.after(() => fs.rmSync(folder, {recursive: true}));
  fs.mkdirSync(path.join(folder, 'lib'));
  fs.writeFileSync(path.join(folder, 'lib/gain.glsl'), 'float gain() { return 8.0; }\n');
  const text = '#include "lib/gain.glsl"\n' + SHADER.replace('20.0', 'gain()');
  fs.writeFileSync(path.join(folder, 'water.frag'), text);

  const user = await visit(t, address, {deviceScaleFactor: 2, viewport: {width: 1000, height: 600}});
  await user.sees(/^Start/);
  const session = await user.page.context().newCDPSession(user.page);
  const data = {items: [], files: [folder], dragOperationsMask: 1};
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {type, x: 9, y: 9, data});
  }
  await user.sees(/^water.frag/);
  await user.press('F10', 'F10', 'F10');
  await user.reads(/x = 9\b/);

  await user.page.setViewportSize({width: 900, height: 500});
  await eventually(() => user.page.evaluate('`${document.querySelector("canvas").width}`'), /^1800$/);

  const download = user.page.waitForEvent('download');
  await user.press('Control+2', 'Control+Home', 'Enter', 'Control+S');
  assert.equal((await download).suggestedFilename(), 'water.frag');
  assert.equal(fs.readFileSync(await (await download).path(), 'utf8'), '\n' + text);
});

test('an endless loop leaves the window answering', async t => {
  const user = await visit(t);
  await user.pastes(SHADER.replace('x += 1.0;', 'while (x > 0.0) x += gl_FragCoord.x;'));
  await user.press('Control+2', 'Control+A');
  await user.page.keyboard.insertText(SHADER.replace('20.0', '4.0').replaceAll('\n', ' '));
  await user.press('F10', 'F10', 'F10');
  await user.reads(/x = 5\b/);
});

test('a damaged link leaves the start page, and a sound one then opens in the same tab', async t => {
  const link = fs.readFileSync(path.join(__dirname, '../formats/link-v1.txt'), 'utf8').trim();
  const user = await visit(t, address + link.slice(0, 90));
  await user.sees(/^Start/);
  await user.page.goto(address + link);
  await user.reads(/y = 33\b/);
});
