// Draws scenes with WebGL 2, for `karat test SUITE --images IMAGES`:
//
//     node draw.mjs KARAT SUITE IMAGES [NAME...] [OPTION...]
//
// A NAME picks a scene or a folder, such as 11-shadows. The options, such as --size 640x360, are
// for `karat export`. The variable CHROMIUM names the browser, if it is not `chromium`.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openBrowser } from './browser.mjs';
import { listScenes, pathOf, saveResults } from './files.mjs';

async function main([karat, suite, images, ...rest]) {
  if (!images) throw new Error('usage: node draw.mjs KARAT SUITE IMAGES [NAME...] [OPTION...]');
  const nameCount = [...rest, '-'].findIndex(word => word.startsWith('-'));
  const names = rest.slice(0, nameCount), options = rest.slice(nameCount);
  const scenes = listScenes(suite, names);
  if (scenes.some(scene => existsSync(pathOf(images, scene)))) {
    throw new Error(`${images} holds scenes, whose golden images would be replaced`);
  }
  const browser = await openBrowser();
  const frame = mkdtempSync(join(tmpdir(), 'karat-frame-'));
  try {
    for (const scene of scenes) saveResults(join(images, scene), {}); // so that none is stale
    for (const scene of scenes) {
      const run = spawnSync(karat, ['export', pathOf(suite, scene), '-o', frame, ...options]);
      if (run.error) throw run.error;
      const { error, ...results } =
        run.status === 0 ? await browser.draw(frame) : { error: run.stderr };
      saveResults(join(images, scene), results);
      if (error) report(`${scene}: ${error}`.trim());
    }
  } finally {
    rmSync(frame, { recursive: true });
    await browser.close();
  }
}

function report(message) {
  console.error(message);
  process.exitCode = 2;
}

await main(process.argv.slice(2)).catch(error => report(error.message));
