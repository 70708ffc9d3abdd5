import { type ReactNode, useState } from 'react';
import { Slider, SliderFill, SliderThumb, SliderTrack } from 'react-aria-components';
import { clamp } from '../../../util/scalar.ts';
import { runAction } from '../../viewer/model/notifications.ts';
import { roundTo } from '../../viewer/model/params.ts';
import { type NumberLimits, parseNumberInput } from './parse-input.ts';
import { TextInput } from './text-input.tsx';

/** A valid range wider than this is too coarse for a slider, which then starts with half of this width. */
const MAX_SLIDER_SPAN = 200;

type Range = readonly [min: number, max: number];

interface NumberInputProps {
  readonly label: string;
  readonly value: number;
  readonly limits: NumberLimits;
  /** `isContinuous` is set for the steps of a drag or of a held arrow key. */
  readonly onChange: (value: number, isContinuous: boolean) => unknown;
  readonly step?: number;
  readonly isAnimating?: boolean;
  readonly isDisabled?: boolean;
}

/** Accepts any value within `limits`, and rejects the rest with a message. It never clamps typed text. */
export function NumberInput({ value, limits, onChange, step = 1, ...props }: NumberInputProps): ReactNode {
  return (
    <TextInput
      {...props}
      className="number-field"
      value={String(roundTo(value, 4))}
      // The decimal keypad of iOS has no minus sign.
      inputMode={limits.min < 0 ? 'text' : 'decimal'}
      onCommit={(text) => onChange(parseNumberInput(text, props.label, limits), false)}
      onStep={(stepCount) => onChange(clamp(roundTo(value + stepCount * step, 6), limits.min, limits.max), true)}
    />
  );
}

function getInitialRange({ min, max }: NumberLimits, sliderRange: Range | undefined): Range {
  if (sliderRange) return [Math.max(min, sliderRange[0]), Math.min(max, sliderRange[1])];
  if (max - min <= MAX_SLIDER_SPAN) return [min, max];
  const start = Math.max(min, -MAX_SLIDER_SPAN / 4);
  return [start, start + MAX_SLIDER_SPAN / 2];
}

/** A slider over the usual range, which grows to include any value that is typed, beside a `NumberInput`. */
export function NumberSlider({
  sliderRange,
  ...props
}: NumberInputProps & { readonly sliderRange?: Range }): ReactNode {
  const { label, value, limits, onChange } = props;
  const [[min, max], setRange] = useState(() => getInitialRange(limits, sliderRange));
  if (value < min || value > max) setRange([Math.min(min, Math.floor(value)), Math.max(max, value)]);
  // A power of ten that gives from 30 to 300 steps.
  const step = Math.max(limits.isInteger ? 1 : 0, Number(`1e${Math.floor(Math.log10((max - min) / 30))}`));
  return (
    <>
      <Slider
        className="slider"
        aria-label={label}
        value={value}
        minValue={min}
        maxValue={max}
        step={step}
        onChange={(sliderValue) => runAction(() => onChange(sliderValue, true))}
      >
        <SliderTrack className="slider-track">
          <SliderFill className="slider-fill" offset={clamp(0, min, max)} />
          <SliderThumb className="slider-thumb" />
        </SliderTrack>
      </Slider>
      <NumberInput {...props} step={step} />
    </>
  );
}
