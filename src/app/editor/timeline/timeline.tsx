import { Diamond, SkipBack } from 'lucide-react';
import { type CSSProperties, type ReactNode, useMemo } from 'react';
import { Slider, SliderThumb, SliderTrack } from 'react-aria-components';
import { PlayButton } from '../../viewer/components/play-button.tsx';
import { IconButton } from '../../viewer/controls/button.tsx';
import { commitScene } from '../../viewer/model/history.ts';
import { getSelectedLayer } from '../../viewer/model/layer-tree.ts';
import { listTrackPaths, type ParamTrack, roundTo } from '../../viewer/model/params.ts';
import { getValue } from '../../viewer/model/paths.ts';
import { pauseAtTime } from '../../viewer/model/playback.ts';
import { store, updateSettings } from '../../viewer/model/store.ts';
import { useAppState } from '../../viewer/use-app-state.ts';
import { Switch } from '../fields/choice-fields.tsx';
import { NumberInput } from '../fields/number-field.tsx';
import { KeyframeEditor } from './keyframe-editor.tsx';
import { type TimeRange, TrackLane, toCssPosition } from './track-lane.tsx';
import './timeline.css';

/** Without a loop, the timeline grows in steps of this many seconds. */
const SPAN_INCREMENT = 10;

const MAX_LANE_COUNT = 100;
const MAX_TICK_COUNT = 10;
const LOOP_DURATION_LIMITS = { min: 0.01, max: 86400 };

function roundUpToSpan(time: number): number {
  return SPAN_INCREMENT * Math.max(1, Math.ceil(time / SPAN_INCREMENT));
}

function scrubTo(time: number): void {
  store.setState({ selectedKeyframe: undefined });
  pauseAtTime(time);
}

function setLoopDuration(duration: number | undefined): void {
  commitScene({ layers: store.getState().scene.layers, duration });
  if (duration) updateSettings({ loopDuration: duration });
}

/** Times within the range that are multiples of 1, 2 or 5 times a power of ten. */
function listTickTimes({ start, end }: TimeRange): number[] {
  const minInterval = (end - start) / MAX_TICK_COUNT;
  const magnitude = 10 ** Math.floor(Math.log10(minInterval));
  const interval = magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= minInterval) ?? 10);
  const firstIndex = Math.ceil(start / interval);
  const tickCount = Math.floor(end / interval + 1e-9) - firstIndex + 1;
  return Array.from({ length: tickCount }, (_item, index) => roundTo((firstIndex + index) * interval, 4));
}

function Clock(): ReactNode {
  const time = useAppState((state) => state.playheadTime);
  return (
    <output className="clock" aria-label="Current time" aria-live="off">
      {time.toFixed(2)} s
    </output>
  );
}

function Ruler({ range }: { readonly range: TimeRange }): ReactNode {
  const time = useAppState((state) => state.playheadTime);
  return (
    <Slider
      className="ruler"
      aria-label="Time"
      value={time}
      minValue={range.start}
      maxValue={range.end}
      step={0.01}
      onChange={scrubTo}
    >
      <SliderTrack className="ruler-track">
        {listTickTimes(range).map((tickTime) => (
          <span key={tickTime} className="tick" style={{ left: toCssPosition(tickTime, range) }} aria-hidden>
            {tickTime}
          </span>
        ))}
        <SliderThumb className="playhead" />
      </SliderTrack>
    </Slider>
  );
}

function LoopControls(): ReactNode {
  const duration = useAppState((state) => state.scene.duration);
  const storedDuration = useAppState((state) => state.settings.loopDuration);
  return (
    <div className="loop-controls">
      <Switch
        label="Loop"
        isSelected={duration !== undefined}
        onChange={(isSelected) => setLoopDuration(isSelected ? storedDuration : undefined)}
      />
      <NumberInput
        label="Loop duration"
        value={duration ?? storedDuration}
        limits={LOOP_DURATION_LIMITS}
        onChange={setLoopDuration}
      />
      <span className="text-secondary">s</span>
    </div>
  );
}

/** Playback controls, and a lane of keyframes for each track of the selected layer. */
export function Timeline(): ReactNode {
  const scene = useAppState((state) => state.scene);
  const layer = useAppState(getSelectedLayer);
  const layerPath = useAppState((state) => state.layerPath);
  const playheadSpan = useAppState((state) => roundUpToSpan(state.playheadTime));
  const trackPaths = useMemo(() => listTrackPaths(layer, layerPath).slice(0, MAX_LANE_COUNT), [layer, layerPath]);
  const tracks = trackPaths.map((path) => getValue<ParamTrack>(scene, path));
  const lastKeyTime = Math.max(0, ...tracks.map(({ keys }) => keys[keys.length - 1].time));
  const { duration } = scene;
  // The range includes every keyframe, also those outside the loop.
  const range = {
    start: Math.floor(Math.min(0, ...tracks.map(({ keys }) => keys[0].time))),
    end:
      duration && lastKeyTime <= duration
        ? duration
        : Math.max(roundUpToSpan(lastKeyTime), duration ? 0 : playheadSpan),
  };
  const cssVariables = {
    '--lane-count': tracks.length,
    '--loop-start': toCssPosition(0, range),
    '--loop-end': toCssPosition(duration ?? range.end, range),
  };
  return (
    <section className="timeline" aria-label="Timeline" style={cssVariables as CSSProperties}>
      <div className="timeline-controls">
        <div className="transport">
          <PlayButton />
          <IconButton label="Go to the start" icon={SkipBack} onPress={() => scrubTo(0)} />
          <Clock />
        </div>
        <LoopControls />
        <KeyframeEditor />
      </div>
      <div className="timeline-tracks">
        <div className="timeline-row ruler-row">
          <span className="timeline-label" />
          <Ruler range={range} />
        </div>
        {trackPaths.map((path, index) => (
          <TrackLane key={path.join()} track={tracks[index]} trackPath={path} range={range} />
        ))}
        {tracks.length === 0 && (
          <p className="timeline-hint hint">
            Press <Diamond role="img" aria-label="the keyframe button" /> beside a parameter to animate it.
          </p>
        )}
      </div>
    </section>
  );
}
