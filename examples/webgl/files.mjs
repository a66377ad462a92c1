// The scenes of a suite, and the folder of images that `karat test --images` reads.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

// A scene is NAME.xml, or else an exported frame in the folder NAME.
const SCENE = /^(.*)(\.xml|\/frame\.json)$/;

export function pathOf(suite, scene) {
  const path = join(suite, scene);
  return existsSync(`${path}.xml`) ? `${path}.xml` : path;
}

// The names of the scenes that are among `names` or under them, or of all if there are none.
export function listScenes(suite, names = []) {
  const under = folder => readdirSync(join(suite, folder), { withFileTypes: true }).flatMap(entry =>
    entry.isDirectory() ? under(join(folder, entry.name)) : [join(folder, entry.name)]);
  const scenes = under('').flatMap(path => path.match(SCENE)?.[1] ?? []).sort();
  const picked = names.flatMap(name => {
    const found = scenes.filter(scene => `${scene}/`.startsWith(join(name, '/')));
    if (found.length === 0) throw new Error(`${suite} has no scene or folder "${name}"`);
    return found;
  });
  return names.length ? [...new Set(picked)] : scenes;
}

// Replaces STEM.png, STEM.unsupported and STEM.pass-*, which `results` holds by their endings.
export function saveResults(stem, results) {
  const folder = dirname(stem);
  mkdirSync(folder, { recursive: true });
  for (const file of readdirSync(folder)) {
    const owner = file.match(/^(.*)\.(png|unsupported|pass-\d+\.(color|depth))$/)?.[1];
    if (owner === basename(stem)) rmSync(join(folder, file));
  }
  for (const [ending, bytes] of Object.entries(results)) writeFileSync(`${stem}.${ending}`, bytes);
}
