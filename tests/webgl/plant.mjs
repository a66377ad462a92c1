// Usage: node tests/webgl/plant.mjs KARAT [MISTAKE...]
// Gives the counts in docs/judging.md. It plants each mistake in a copy of examples/webgl, and
// draws the suite until a few scenes have failed. It fails if a mistake passes, or gets a wrong name.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inflateSync } from 'node:zlib';
import { openBrowser } from '../../examples/webgl/browser.mjs';
import { listScenes, pathOf, saveResults } from '../../examples/webgl/files.mjs';
import { mistakes } from './mistakes.mjs';

const [karat, ...chosen] = process.argv.slice(2);
const [example, suite] = ['examples/webgl', 'golden/suite'].map(path =>
  fileURLToPath(new URL(`../../${path}`, import.meta.url)));
const ENOUGH_FAILURES = 3;
// These say where the error lies, or what it looks like, and claim no fault.
const PLACES = ['unknown', 'biased', 'material', 'background', 'shadows', 'shadow-edges',
  'shadow-map', 'fog', 'ssao', 'fxaa', 'alpha'];

// The rows of a PNG from the browser, which is RGBA8 and not interlaced.
function rowsOf(png) {
  const chunks = [], length = 4 * png.readUInt32BE(16), rows = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    const data = png.subarray(at + 8, at + 8 + png.readUInt32BE(at));
    if (png.toString('latin1', at + 4, at + 8) === 'IDAT') chunks.push(data);
  }
  const bytes = inflateSync(Buffer.concat(chunks));
  for (let at = 0; at < bytes.length; at += length + 1) {
    const row = bytes.subarray(at + 1, at + 1 + length), above = rows.at(-1) ?? [];
    row.forEach((_, x) => {
      const near = [row[x - 4] ?? 0, above[x] ?? 0, above[x - 4] ?? 0], [left, up, corner] = near;
      const off = value => Math.abs(left + up - corner - value);
      const paeth = near.reduce((best, value) => (off(value) < off(best) ? value : best));
      row[x] += [0, left, up, (left + up) >> 1, paeth][bytes[at]];
    });
    rows.push(row);
  }
  return rows;
}

// These describe the whole image, so they are right when they hold for every pixel.
const DESCRIPTIONS = {
  blank: rows => rows.every(row => row.every((value, x) => value === rows[0][x % 4])),
  flipped: (rows, correct) =>
    rows.every((row, y) => row.every((value, x) => Math.abs(value - correct.at(-1 - y)[x]) <= 1)),
};

const work = mkdtempSync(join(tmpdir(), 'karat-mistakes-'));
const browser = await openBrowser();

function plant({ name, edits }) {
  const code = join(work, 'code', name);
  cpSync(example, code, { recursive: true });
  for (let at = 0; at < edits.length; at += 2) {
    const places = readdirSync(code).map(file => join(code, file))
      .map(path => [path, readFileSync(path, 'utf8').split(edits[at])])
      .filter(([, parts]) => parts.length > 1);
    if (places.length !== 1 || places[0][1].length !== 2) {
      throw new Error(`${name}: the example must have "${edits[at]}" just once`);
    }
    writeFileSync(places[0][0], places[0][1].join(edits[at + 1]));
  }
  return code;
}

function judge(scene, results) {
  saveResults(join(work, 'images', scene), results);
  const { stdout } = spawnSync(karat, ['test', suite, '--name', scene, '--json',
    '--images', join(work, 'images'), '--failures', join(work, 'failures')]);
  return JSON.parse(stdout).scenes.find(({ name }) => name === scene);
}

// A scene counts only if the example passes it as it is.
const baselines = new Map();
async function baselineOf(scene) {
  if (!baselines.has(scene)) {
    const frame = join(work, 'frames', scene);
    execFileSync(karat, ['export', pathOf(suite, scene), '-o', frame]);
    const results = await browser.draw(frame);
    const passes = results.png && judge(scene, results).status === 'ok';
    baselines.set(scene, passes && { frame, png: results.png });
  }
  return baselines.get(scene);
}

async function failuresOf(code, scenes) {
  const failures = [];
  for (const scene of scenes) {
    const baseline = await baselineOf(scene);
    const results = baseline && await browser.draw(baseline.frame, code);
    // An error from WebGL is no credit to the suite.
    if (!results?.png || results.png.equals(baseline.png)) continue;
    const { status, judgement } = judge(scene, results);
    if (status !== 'out-of-range') continue;
    const { cause } = judgement;
    const describes = DESCRIPTIONS[cause]?.(rowsOf(results.png), rowsOf(baseline.png));
    failures.push({ scene, cause, describes });
    if (failures.length === ENOUGH_FAILURES) break;
  }
  return failures;
}

try {
  const tried = mistakes.filter(({ name }) => chosen.length === 0 || chosen.includes(name));
  let caught = 0, misnamed = 0;
  for (const mistake of tried) {
    const code = plant(mistake), first = listScenes(suite, mistake.first);
    let failures = await failuresOf(code, first);
    if (failures.length === 0) {
      failures = await failuresOf(code, listScenes(suite).filter(scene => !first.includes(scene)));
    }
    const wrong = failures.filter(({ cause, describes }) =>
      !(describes ?? [...PLACES, ...mistake.causes].includes(cause)));
    caught += failures.length > 0;
    misnamed += wrong.length > 0;
    const verdict = wrong.length ? 'MISNAMED' : failures.length ? 'caught' : 'MISSED';
    const where = failures.map(({ scene, cause }) => `${scene}:${cause}`);
    console.log(verdict.padEnd(9) + mistake.name, ...where);
  }
  console.log(`${caught} of ${tried.length} caught, ${misnamed} given a wrong name`);
  process.exitCode = tried.length > 0 && caught === tried.length && misnamed === 0 ? 0 : 1;
} finally {
  await browser.close();
  rmSync(work, { recursive: true });
}
