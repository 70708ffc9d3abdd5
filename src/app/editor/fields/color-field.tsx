import { type ReactNode, useState } from 'react';
import {
  Button as AriaButton,
  type Color,
  ColorArea,
  ColorPicker,
  ColorSlider,
  ColorThumb,
  Dialog,
  DialogTrigger,
  Popover,
  parseColor,
  SliderTrack,
} from 'react-aria-components';
import { toHexColor } from '../../viewer/model/colors.ts';
import { runAction } from '../../viewer/model/notifications.ts';
import { parseColorInput } from './parse-input.ts';
import { TextInput } from './text-input.tsx';

export interface ColorFieldProps {
  readonly label: string;
  /** Any CSS colour. */
  readonly value: string;
  /** `isContinuous` is set for the steps of a drag in the picker. */
  readonly onChange: (value: string, isContinuous: boolean) => unknown;
  readonly isAnimating?: boolean;
}

export function ColorInput({ label, value, onChange, isAnimating }: ColorFieldProps): ReactNode {
  return (
    <TextInput
      className="color-field"
      label={label}
      // A track's interpolated `rgb()` is too long for the field.
      value={value.startsWith('rgb(') ? toHexColor(value) : value}
      isAnimating={isAnimating}
      onCommit={(text) => onChange(parseColorInput(text, label), false)}
    />
  );
}

function formatPickerColor(color: Color): string {
  return toHexColor(color.toString('hexa'));
}

function PickerPanel({ value, onChange }: ColorFieldProps): ReactNode {
  const hexColor = toHexColor(value);
  // Hexadecimal loses the hue of a grey, so the last picked colour is kept while it still equals `value`.
  const [pickedColor, setPickedColor] = useState<Color>();
  const color =
    pickedColor && formatPickerColor(pickedColor) === hexColor ? pickedColor : parseColor(hexColor).toFormat('hsb');
  function handleChange(changedColor: Color): void {
    // A hue or brightness picked for a fully transparent colour would have no visible effect.
    const staysInvisible = color.getChannelValue('alpha') === 0 && changedColor.getChannelValue('alpha') === 0;
    const visibleColor = staysInvisible ? changedColor.withChannelValue('alpha', 1) : changedColor;
    setPickedColor(visibleColor);
    runAction(() => onChange(formatPickerColor(visibleColor), true));
  }
  return (
    <ColorPicker value={color} onChange={handleChange}>
      <ColorArea className="color-area" colorSpace="hsb" xChannel="saturation" yChannel="brightness">
        <ColorThumb className="color-thumb" />
      </ColorArea>
      {(['hue', 'alpha'] as const).map((channel) => (
        <ColorSlider key={channel} className="color-slider" colorSpace="hsb" channel={channel}>
          <SliderTrack className="color-track">
            <ColorThumb className="color-thumb" />
          </SliderTrack>
        </ColorSlider>
      ))}
    </ColorPicker>
  );
}

interface ColorSwatchButtonProps extends ColorFieldProps {
  readonly className?: string;
  /** Further controls, below the picker. */
  readonly children?: ReactNode;
}

/** A swatch that opens a colour picker. */
export function ColorSwatchButton({ className = '', children, ...props }: ColorSwatchButtonProps): ReactNode {
  return (
    <DialogTrigger>
      <AriaButton className={`swatch ${className}`} aria-label={`Pick ${props.label}`}>
        <span className="checkerboard">
          <span style={{ background: toHexColor(props.value) }} />
        </span>
      </AriaButton>
      <Popover className="popover color-popover" placement="bottom">
        <Dialog className="color-picker" aria-label={`${props.label} picker`}>
          <PickerPanel {...props} />
          {children}
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}

export function ColorField(props: ColorFieldProps): ReactNode {
  return (
    <>
      <ColorSwatchButton {...props} />
      <ColorInput {...props} />
    </>
  );
}
