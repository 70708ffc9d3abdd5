import { memoizeLast } from '../../util/memoize.ts';
import { CpuTexture, quantizeToByte } from './cpu-texture.ts';
import { type DistanceMap, ShapeGeometry } from './shape-geometry.ts';
import { clipRect, getTransform, padRect } from './surface.ts';

/** Returns a function that computes a distance map, if it has changed, as `shaders/fire/distance-map.frag` does. */
export function createDistanceMapRenderer(): (map: DistanceMap) => CpuTexture {
  const geometry = new ShapeGeometry();
  const texture = new CpuTexture(1);

  return memoizeLast((map) => {
    const { shapes, canvas, width, height, bias, falloff } = map;
    const [scaleX, scaleY, left, bottom] = getTransform(map, canvas);
    geometry.set(shapes, canvas);
    texture.resize(width, height);
    const data = texture.data.fill(0);
    shapes.forEach((shape, index) => {
      const [minX, minY, maxX, maxY] = padRect(geometry.getBounds(shape, canvas), 1.5 * falloff);
      const [firstColumn, firstRow, endColumn, endRow] = clipRect(
        [(minX - left) / scaleX, (minY - bottom) / scaleY, (maxX - left) / scaleX, (maxY - bottom) / scaleY],
        [0, 0, width, height],
      );
      for (let row = firstRow; row < endRow; row++) {
        for (let column = firstColumn, offset = row * width + column; column < endColumn; column++, offset++) {
          if (data[offset] === 1) continue;
          const sdf = geometry.evaluateSdf(index, left + (column + 0.5) * scaleX, bottom + (row + 0.5) * scaleY);
          data[offset] = Math.max(data[offset], quantizeToByte(bias - sdf.value / falloff));
        }
      }
    });
    return texture;
  });
}
