import { ChevronDown, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { EASING_NAMES, type Easing, parseEasing } from '../../../animation/easing.ts';
import { toSentenceCase } from '../../ui/format.ts';
import { Button, IconButton } from '../../viewer/controls/button.tsx';
import { MenuAction, MenuButton } from '../../viewer/controls/menu.tsx';
import { useAppState } from '../../viewer/use-app-state.ts';
import { ColorInput } from '../fields/color-field.tsx';
import { NumberInput } from '../fields/number-field.tsx';
import { TextInput } from '../fields/text-input.tsx';
import { deleteSelectedKeyframe, getSelectedKeyframe, updateSelectedKeyframe } from './keyframes.ts';

const TIME_LIMITS = { min: -1e9, max: 1e9 };

/** The parameter's own schema applies the exact limits. */
const VALUE_LIMITS = { min: -1e10, max: 1e10 };

const EASING_OPTIONS: readonly (readonly [label: string, easing: Easing])[] = [
  ...EASING_NAMES.map((name) => [toSentenceCase(name), name] as const),
  ['Gentle', 'cubic-bezier(0.25, 0.1, 0.25, 1)'],
  ['Overshoot', 'cubic-bezier(0.3, 1.6, 0.6, 1)'],
];

function setEasing(text: string): void {
  const normalizeName = (name: string): string => name.replace(/[\s-]/g, '').toLowerCase();
  const easing = EASING_OPTIONS.find(([label]) => normalizeName(label) === normalizeName(text))?.[1] ?? text.trim();
  if (!parseEasing(easing))
    throw new SyntaxError('Easing must be a name from its list, or cubic-bezier(x1, y1, x2, y2)');
  updateSelectedKeyframe({ easing: easing as Easing });
}

/** The time, value and easing of the selected keyframe. */
export function KeyframeEditor(): ReactNode {
  const keyframe = useAppState(getSelectedKeyframe);
  if (!keyframe) return null;
  const { time, value, easing = 'linear' } = keyframe;
  return (
    <div className="keyframe-editor">
      <span className="text-secondary">Time</span>
      <NumberInput
        label="Keyframe time"
        value={time}
        limits={TIME_LIMITS}
        step={0.1}
        onChange={(newTime) => updateSelectedKeyframe({ time: newTime })}
      />
      <span className="text-secondary">Value</span>
      {typeof value === 'number' ? (
        <NumberInput
          label="Keyframe value"
          value={value}
          limits={VALUE_LIMITS}
          onChange={(newValue) => updateSelectedKeyframe({ value: newValue })}
        />
      ) : (
        <ColorInput
          label="Keyframe value"
          value={value}
          onChange={(newValue) => updateSelectedKeyframe({ value: newValue })}
        />
      )}
      <div className="easing-field">
        <TextInput
          label="Easing"
          value={EASING_OPTIONS.find((option) => option[1] === easing)?.[0] ?? easing}
          onCommit={setEasing}
        />
        <MenuButton trigger={<Button label="Choose an easing" icon={ChevronDown} className="icon" />}>
          {EASING_OPTIONS.map(([label, option]) => (
            <MenuAction key={label} label={label} isCurrent={option === easing} onAction={() => setEasing(option)} />
          ))}
        </MenuButton>
        <IconButton label="Delete keyframe" icon={Trash2} onPress={deleteSelectedKeyframe} />
      </div>
    </div>
  );
}
