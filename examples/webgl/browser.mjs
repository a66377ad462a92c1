// Runs page.html in headless Chromium, and hands it frames through a server on loopback.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const HERE = dirname(fileURLToPath(import.meta.url));
const SECONDS_PER_FRAME = 120;
const FLAGS = [
  '--headless', '--no-first-run', '--disable-quic', '--disable-sync',
  '--disable-background-networking', '--disable-component-update',
  '--use-angle=swiftshader', '--enable-unsafe-swiftshader', // remove these two to test a GPU
  ...(process.getuid() === 0 ? ['--no-sandbox'] : []), // it cannot start as root otherwise
];

// Its draw() takes an exported frame's folder, and that of the renderer if it is not this one. It
// gives files by their endings: "png" and such as "pass-0.depth", or "unsupported", or "error".
export async function openBrowser() {
  const secret = randomUUID(), events = new EventEmitter(), codes = [];
  let frame, results, waiting;

  async function answer(request, response) {
    const [, key, kind, ...rest] = request.url.split('/').map(decodeURIComponent);
    const name = basename(rest.at(-1) ?? '');
    const send = (type, path) => response.setHeader('Content-Type', type).end(readFileSync(path));
    if (key !== secret) throw new Error('not the page');
    if (kind === '') send('text/html', join(HERE, 'page.html'));
    else if (kind === 'code') send('text/javascript', join(codes[rest[0]], name));
    else if (kind === 'frame') send('application/octet-stream', join(frame, name));
    else if (kind === 'next') events.emit('idle', (waiting = response));
    else {
      results[name] = await buffer(request);
      response.end();
    }
  }

  const server = createServer((request, response) => {
    response.setHeader('Cache-Control', 'no-store');
    answer(request, response).catch(() => response.writeHead(404).end());
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  server.on('connection', socket => socket.unref());

  // It ends when the pipes of --remote-debugging-pipe close, so it cannot outlive this process.
  const profile = mkdtempSync(join(tmpdir(), 'karat-webgl-'));
  const program = process.env.CHROMIUM ?? 'chromium';
  const url = `http://127.0.0.1:${server.address().port}/${secret}/`;
  const words = [...FLAGS, '--remote-debugging-pipe', `--user-data-dir=${profile}`, url];
  const chromium = spawn(program, words, { stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'] });
  let log = '';
  chromium.stderr.on('data', text => (log = (log + text).slice(-700)));
  const ended = once(chromium, 'close').then(() => `ended\n${log}`, error => error.message);

  async function untilIdle() {
    const idle = once(events, 'idle', { signal: AbortSignal.timeout(1000 * SECONDS_PER_FRAME) });
    const trouble = await Promise.race([ended, idle.then(() => '', () => 'does not answer')]);
    if (trouble) throw new Error(`${program}: ${trouble}`);
  }

  async function draw(frameFolder, code = HERE) {
    if (!codes.includes(code)) codes.push(code);
    [frame, results] = [frameFolder, {}];
    waiting.end(JSON.stringify({ code: codes.indexOf(code), names: readdirSync(frame) }));
    await untilIdle();
    return results;
  }

  async function close() {
    chromium.stdio?.[3].end();
    setTimeout(() => chromium.kill(), 10000).unref();
    await ended;
    rmSync(profile, { recursive: true, force: true });
  }

  await untilIdle().catch(error => close().then(() => Promise.reject(error)));
  return { draw, close };
}
