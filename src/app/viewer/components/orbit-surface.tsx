import type { ReactNode } from 'react';
import { clamp } from '../../../util/scalar.ts';
import { createDragProps, type DragListener } from '../drag.ts';
import { getSelectedLayer } from '../model/layer-tree.ts';
import { changeParam, getCurrentValue, roundTo } from '../model/params.ts';
import { syncPlaybackState } from '../model/playback.ts';
import { store } from '../model/store.ts';
import { useAppState } from '../use-app-state.ts';

/** The change of yaw for a drag across the whole stage. Pitch changes by half as much. */
const DEGREES_PER_STAGE_WIDTH = 240;

function startOrbit(): DragListener {
  syncPlaybackState();
  const state = store.getState();
  const [yawPath, pitchPath] = ['yaw', 'pitch'].map((name) => [...state.layerPath, name]);
  const [yaw, pitch] = [yawPath, pitchPath].map((path) => getCurrentValue<number>(state, path));
  return (deltaX, deltaY) => {
    changeParam(yawPath, roundTo(yaw - DEGREES_PER_STAGE_WIDTH * deltaX, 1), 'orbit');
    changeParam(pitchPath, roundTo(clamp(pitch + (DEGREES_PER_STAGE_WIDTH / 2) * deltaY, -90, 90), 1), 'orbit');
  };
}

/** Covers the stage while a blobs layer is selected. Dragging it orbits that layer's camera. */
export function OrbitSurface(): ReactNode {
  const canOrbit = useAppState((state) => getSelectedLayer(state)?.effect === 'blobs');
  return canOrbit && <div className="orbit-surface" onPointerDown={createDragProps(startOrbit).onPointerDown} />;
}
