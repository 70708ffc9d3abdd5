import { TriangleAlert } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { clamp } from '../../../util/scalar.ts';
import { IconButton } from '../../viewer/controls/button.tsx';
import { createDragProps } from '../../viewer/drag.ts';
import { runAction } from '../../viewer/model/notifications.ts';
import { type ParamTrack, roundTo } from '../../viewer/model/params.ts';
import { isSamePath, type ValuePath } from '../../viewer/model/paths.ts';
import { useAppState } from '../../viewer/use-app-state.ts';
import { getParamPathLabel } from '../labels.ts';
import {
  closeLoop,
  deleteSelectedKeyframe,
  hasLoopDiscontinuity,
  selectKeyframe,
  updateSelectedKeyframe,
} from './keyframes.ts';
import { useStableIds } from './use-stable-ids.ts';

/** The seconds that the timeline spans. */
export interface TimeRange {
  readonly start: number;
  readonly end: number;
}

export function toCssPosition(time: number, { start, end }: TimeRange): string {
  return `${(100 * (time - start)) / (end - start)}%`;
}

interface KeyframeMarkerProps {
  readonly trackPath: ValuePath;
  readonly trackLabel: string;
  readonly index: number;
  readonly time: number;
  readonly range: TimeRange;
}

function KeyframeMarker({ trackPath, trackLabel, index, time, range }: KeyframeMarkerProps): ReactNode {
  const isSelected = useAppState(
    ({ selectedKeyframe }) => selectedKeyframe?.index === index && isSamePath(selectedKeyframe.trackPath, trackPath),
  );
  const isOutsideLoop = useAppState(({ scene }) => scene.duration !== undefined && (time < 0 || time > scene.duration));
  const select = (): void => selectKeyframe({ trackPath, index });
  const dragProps = createDragProps(() => {
    select();
    return (deltaX) => {
      const movedTime = clamp(time + deltaX * (range.end - range.start), range.start, range.end);
      updateSelectedKeyframe({ time: roundTo(movedTime, 2) }, 'keyframe');
    };
  });
  function handleKeyDown(event: KeyboardEvent<HTMLElement>): void {
    dragProps.onKeyDown(event);
    if (event.key !== 'Delete' && event.key !== 'Backspace') return;
    select();
    runAction(deleteSelectedKeyframe);
  }
  return (
    <button
      type="button"
      className={isOutsideLoop ? 'keyframe outside-loop' : 'keyframe'}
      style={{ left: toCssPosition(time, range) }}
      aria-label={`${trackLabel} keyframe at ${time} s${isOutsideLoop ? ', outside the loop' : ''}`}
      aria-pressed={isSelected}
      onClick={select}
      onPointerDown={dragProps.onPointerDown}
      onKeyDown={handleKeyDown}
    />
  );
}

interface TrackLaneProps {
  readonly track: ParamTrack;
  readonly trackPath: ValuePath;
  readonly range: TimeRange;
}

export function TrackLane({ track, trackPath, range }: TrackLaneProps): ReactNode {
  const label = useAppState((state) => getParamPathLabel(state, trackPath));
  const duration = useAppState((state) => state.scene.duration);
  const ids = useStableIds(track.keys);
  // In identifier order, the markers never move in the DOM, which would cancel a drag and drop the focus.
  const indices = [...ids.keys()].sort((first, second) => ids[first] - ids[second]);
  return (
    <div className="timeline-row">
      <div className="timeline-label">
        <span className="truncated" title={label}>
          {label}
        </span>
        {duration !== undefined && hasLoopDiscontinuity(track, trackPath, duration) && (
          <IconButton
            label={`${label} jumps when the loop restarts. Join its ends`}
            icon={TriangleAlert}
            className="warning"
            onPress={() => closeLoop(track, trackPath, duration)}
          />
        )}
      </div>
      <div className="lane">
        {indices.map((index) => (
          <KeyframeMarker
            key={ids[index]}
            trackPath={trackPath}
            trackLabel={label}
            index={index}
            time={track.keys[index].time}
            range={range}
          />
        ))}
      </div>
    </div>
  );
}
