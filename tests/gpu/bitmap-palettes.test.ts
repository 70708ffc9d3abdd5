import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { readPalette } from '../../src/files.ts';

function encodeBmp(width, height, getColor) {
  const stride = 4 * Math.ceil((3 * width) / 4);
  const header = Uint32Array.of(54 + stride * height, 0, 54, 40, width, height, 0x180001, 0, 0, 0, 0, 0, 0);
  const rows = new Uint8Array(stride * height).map(
    (_, offset) =>
      getColor(Math.floor((offset % stride) / 3), height - 1 - Math.floor(offset / stride))[
        2 - ((offset % stride) % 3)
      ],
  );
  return new Blob(['BM', header, rows]);
}

test('bitmap palettes: swatches, repeats, columns, gradients and translucency', async () => {
  const getSwatchColor = (offset) =>
    [
      [255, 0, 0],
      [255, 0, 0],
      [1, 2, 3],
    ][Math.floor(offset / 4) % 3];
  expect(await readPalette(encodeBmp(12, 4, getSwatchColor))).toEqual(['#ff0000', '#ff0000', '#010203']);
  expect(await readPalette(encodeBmp(4, 12, (_, y) => getSwatchColor(y)))).toEqual(['#ff0000', '#ff0000', '#010203']);
  expect(await readPalette(encodeBmp(256, 8, (x) => [x, 0, 0]))).toEqual(
    Array.from({ length: 256 }, (_, x) => `#${x.toString(16).padStart(2, '0')}0000`),
  );
  const png = encode({ width: 2, height: 1, data: Uint8Array.of(201, 99, 7, 3, 1, 2, 3, 255) });
  expect(await readPalette(new Blob([png]))).toEqual(['#c9630703', '#010203']);
  await expect(readPalette(new Blob([png.subarray(0, 30)]))).rejects.toThrow('corrupt or truncated');
});
