import { onTestFinished } from 'vitest';
import { metaballs, mount } from '../../src/index.ts';
import { addHost, readCanvasPixels } from './dom.ts';

export * from './dom.ts';

/** A static scene of one colour. */
export const createSolidScene = (background) => metaballs({ count: 0, background });

/** Mounts a player until the test ends, and records its frame count and its last frame. */
export async function mountPlayer(scene, options = {}, host = addHost()) {
  const recording = { frames: 0, pixels: undefined };
  const onFrame = () => {
    recording.frames++;
    recording.pixels = readCanvasPixels(player.canvas);
  };
  const player = mount(host, scene, { onFrame, ...options });
  onTestFinished(player.dispose);
  await player.ready;
  return Object.assign(recording, { player, host, color: () => [...recording.pixels.subarray(0, 4)] });
}
