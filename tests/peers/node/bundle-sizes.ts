import { rmSync } from 'node:fs';
import { measureMountBundle } from '../../support/bundle.ts';
import { installPacked } from '../../support/install.ts';

export async function* measureBundleSizes() {
  yield ['mount with', 'gzipped bytes'];
  const project = installPacked();
  for (const effect of ['plasma', 'fire', 'metaballs', 'blobs']) {
    yield [effect, String((await measureMountBundle(project, effect)).bytes)];
  }
  rmSync(project, { recursive: true });
}
