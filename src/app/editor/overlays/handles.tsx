import type { ReactNode } from 'react';
import { createDragProps } from '../../viewer/drag.ts';
import { getSelectedLayer } from '../../viewer/model/layer-tree.ts';
import { changeParam, getCurrentValue, roundTo } from '../../viewer/model/params.ts';
import { isSamePath, type ValuePath } from '../../viewer/model/paths.ts';
import { listShapeParams, MAX_EDITABLE_SHAPE_COUNT, toShapeList } from '../../viewer/model/shapes.ts';
import { store } from '../../viewer/model/store.ts';
import { useAppState } from '../../viewer/use-app-state.ts';
import { getShapeLabel } from '../labels.ts';

/** A handle that is off the canvas is drawn at its edge. */
function toHandlePosition(fraction: number): string {
  return `clamp(22px, ${100 * fraction}%, 100% - 22px)`;
}

/** Drags the `x` and `y` of the shape or image layer at `path`. */
function Handle({ path, isShape }: { readonly path: ValuePath; readonly isShape: boolean }): ReactNode {
  const [xPath, yPath] = [
    [...path, 'x'],
    [...path, 'y'],
  ];
  const x = useAppState((state) => getCurrentValue<number>(state, xPath));
  const y = useAppState((state) => getCurrentValue<number>(state, yPath));
  const isSelected = useAppState((state) => isSamePath(state.shapePath, path));
  const label = useAppState((state) => (isShape ? getShapeLabel(state, path) : 'the image'));
  const select = (): void => store.setState(isShape ? { shapePath: path } : {});
  const dragProps = createDragProps(() => {
    select();
    return (deltaX, deltaY) => {
      changeParam(xPath, roundTo(x + deltaX, 4), path.join());
      changeParam(yPath, roundTo(y + deltaY, 4), path.join());
    };
  });
  return (
    <button
      type="button"
      className={path.at(-2) === 'mask' ? 'handle mask' : 'handle'}
      style={{ left: toHandlePosition(x), top: toHandlePosition(y) }}
      aria-label={`Move ${label}${path.at(-2) === 'mask' ? ' of the mask' : ''}`}
      aria-pressed={isSelected}
      onClick={select}
      {...dragProps}
    >
      <span>{isShape ? (path.at(-1) as number) + 1 : '+'}</span>
    </button>
  );
}

/** A handle for each two-dimensional position in the selected layer. */
export function Handles(): ReactNode {
  const layer = useAppState(getSelectedLayer);
  const layerPath = useAppState((state) => state.layerPath);
  if (!layer) return null;
  const shapePaths = listShapeParams(layer).flatMap((listName) =>
    toShapeList(layer[listName])
      .slice(0, MAX_EDITABLE_SHAPE_COUNT)
      .flatMap((shape, index) => ('x' in shape && !('z' in shape) ? [[...layerPath, listName, index]] : [])),
  );
  return (
    <>
      {layer.effect === 'image' && <Handle path={layerPath} isShape={false} />}
      {shapePaths.map((path) => (
        <Handle key={path.join()} path={path} isShape />
      ))}
    </>
  );
}
