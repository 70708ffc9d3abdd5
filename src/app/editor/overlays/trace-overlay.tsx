import { type ReactNode, useEffect, useRef } from 'react';
import { normalizeScene } from '../../../files/scene.ts';
import { resizeCanvas } from '../../../gl/canvas.ts';
import { createOutliner, type LayerEdges } from '../../../vector/outline.ts';
import { toPathData } from '../../../vector/svg.ts';
import { resolveSceneColors } from '../../viewer/model/colors.ts';
import { findTargetLayer } from '../../viewer/model/layer-tree.ts';
import { runAction } from '../../viewer/model/notifications.ts';
import { addFrameListener, getPlayer } from '../../viewer/model/playback.ts';
import { useAppState } from '../../viewer/use-app-state.ts';

/** The tracer's cells are about one pixel wide, so each displayed cell spans this many of them. */
const DISPLAYED_CELL_FACTOR = 16;

function drawTrace(canvas: HTMLCanvasElement, { rings, negativeRings, step, width, height }: LayerEdges): void {
  const allRings = [...rings, ...negativeRings];
  const cellSize = DISPLAYED_CELL_FACTOR * step;
  const vertexSize = 3 * devicePixelRatio;
  const snapToGrid = (coordinate: number): number => Math.round(cellSize * Math.floor(coordinate / cellSize)) + 0.5;
  const [grid, vertices] = [new Path2D(), new Path2D()];
  for (const ring of allRings) {
    for (let offset = 0; offset < ring.length; offset += 2) {
      const [x, y] = [ring[offset], ring[offset + 1]];
      const [deltaX, deltaY] = [ring[(offset + 2) % ring.length] - x, ring[(offset + 3) % ring.length] - y];
      vertices.rect(x - vertexSize / 2, y - vertexSize / 2, vertexSize, vertexSize);
      for (let t = 0; t < 1; t += cellSize / 3 / Math.hypot(deltaX, deltaY)) {
        grid.rect(snapToGrid(x + t * deltaX), snapToGrid(y + t * deltaY), Math.round(cellSize), Math.round(cellSize));
      }
    }
  }
  resizeCanvas(canvas, width, height);
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.clearRect(0, 0, width, height);
  Object.assign(context, { strokeStyle: '#8888', lineWidth: 1 }).stroke(grid);
  Object.assign(context, { strokeStyle: '#4fe0b0', lineWidth: devicePixelRatio }).stroke(
    new Path2D(toPathData(allRings)),
  );
  Object.assign(context, { fillStyle: '#fff' }).fill(vertices);
}

/** The outline that SVG and ASS export would trace, with its vertices and grid cells, over the live effect. */
export function TraceOverlay(): ReactNode {
  const layer = useAppState((state) => findTargetLayer(state, ({ effect }) => effect === 'metaballs')?.layer);
  const duration = useAppState((state) => state.scene.duration);
  const canvasRef = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = canvasRef.current;
    if (!layer || !canvas) return undefined;
    const player = getPlayer();
    let traceFrame: ReturnType<typeof createOutliner> | undefined;
    const draw = (): unknown =>
      runAction(() => {
        traceFrame ??= createOutliner(resolveSceneColors(normalizeScene({ layers: [layer], duration })));
        drawTrace(canvas, traceFrame(player.canvas.width, player.canvas.height, player.time));
      });
    draw();
    return addFrameListener(draw);
  }, [layer, duration]);
  return layer && <canvas ref={canvasRef} className="trace-overlay" />;
}
