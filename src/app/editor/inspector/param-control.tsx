// One control for any parameter, chosen by the metadata of its schema.
import { Diamond, Dices, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { isParamApplicable, type ObjectHelp, type ParamHelp } from '../../../schema/help.ts';
import type { ObjectSchema, ParamMetadata } from '../../../schema/validation.ts';
import { clamp } from '../../../util/scalar.ts';
import { toSentenceCase } from '../../ui/format.ts';
import { Button, IconButton } from '../../viewer/controls/button.tsx';
import { hasDefaultValue } from '../../viewer/model/layer-tree.ts';
import {
  changeParam,
  findEditedKeyframeIndex,
  getCurrentValue,
  getParam,
  isTrack,
  setKeyframe,
  writeParam,
} from '../../viewer/model/params.ts';
import type { DataObject, ValuePath } from '../../viewer/model/paths.ts';
import { syncPlaybackState } from '../../viewer/model/playback.ts';
import { store } from '../../viewer/model/store.ts';
import { useAppState } from '../../viewer/use-app-state.ts';
import { SelectField, Switch } from '../fields/choice-fields.tsx';
import { ColorField } from '../fields/color-field.tsx';
import { FieldRow } from '../fields/layout.tsx';
import { NumberInput, NumberSlider } from '../fields/number-field.tsx';
import { getListItemLabel } from '../labels.ts';
import { createRandomSeed } from './shuffle.ts';

interface ParamBinding<Value> {
  readonly value: Value;
  readonly isAnimating: boolean;
  readonly onChange: (value: unknown, isContinuous: boolean) => void;
}

/** Binds a field to the constant or track at `path`. Only this field renders again when its value changes. */
export function useParamBinding<Value>(path: ValuePath): ParamBinding<Value> {
  return {
    value: useAppState((state) => getCurrentValue<Value>(state, path)),
    isAnimating: useAppState((state) => !state.isPaused && isTrack(getParam(state, path))),
    onChange: (value, isContinuous) => changeParam(path, value, isContinuous ? path.join() : undefined),
  };
}

export function KeyframeButton({ path, label }: { readonly path: ValuePath; readonly label: string }): ReactNode {
  const className = useAppState((state) => {
    if (!isTrack(getParam(state, path))) return '';
    return findEditedKeyframeIndex(state, path) < 0 ? 'animated' : 'animated at-keyframe';
  });
  function addKeyframe(): void {
    syncPlaybackState();
    setKeyframe(path, getCurrentValue(store.getState(), path));
  }
  return (
    <IconButton
      label={`Add a keyframe for ${label}`}
      icon={Diamond}
      className={`row-button keyframe-button ${className}`}
      onPress={addKeyframe}
    />
  );
}

/** The value that an absent optional parameter gets when it is set. */
function getInitialValue(metadata: ParamMetadata, { sliderRange }: ParamHelp): unknown {
  if (metadata.kind === 'color') return '#ffffff';
  if (metadata.kind === 'choice') return metadata.names[0];
  if (!('min' in metadata)) return undefined;
  const [min, max] = sliderRange ?? [metadata.min, metadata.max];
  const value = clamp(min + (max - min) / 5, metadata.min, metadata.max);
  return metadata.kind === 'integer' ? Math.round(value) : Number(value.toPrecision(2));
}

interface ParamControlProps {
  readonly path: ValuePath;
  readonly metadata: ParamMetadata;
  readonly help: ParamHelp;
  readonly isOptional?: boolean;
}

function ParamControl({ path, metadata, help, isOptional }: ParamControlProps): ReactNode {
  const binding = useParamBinding<never>(path);
  const value: unknown = binding.value;
  const { label } = help;
  const description = help.description.replaceAll('`', '');
  const writeValue = (newValue: unknown): void => writeParam(path, newValue);

  if (Array.isArray(value)) {
    const itemMetadata = metadata.kind === 'list' ? metadata.item : metadata;
    return value.map((_item, index) => {
      const itemHelp = { ...help, label: getListItemLabel(path.at(-1) as string, label, index) };
      return (
        itemMetadata && (
          <ParamControl key={itemHelp.label} path={[...path, index]} metadata={itemMetadata} help={itemHelp} />
        )
      );
    });
  }
  if (metadata.kind === 'flag')
    return <Switch label={label} description={description} isSelected={value === true} onChange={writeValue} />;
  if (metadata.kind === 'list' || metadata.kind === 'palette') return null;

  function renderField(): ReactNode {
    if (value === undefined) {
      return (
        <Button
          label={`Set ${label.toLowerCase()}`}
          icon={Plus}
          className="grow unset"
          onPress={() => writeValue(getInitialValue(metadata, help))}
        />
      );
    }
    if (metadata.kind === 'choice')
      return <SelectField label={label} options={metadata.names} value={value as string} onChange={writeValue} />;
    if (!('min' in metadata)) return <ColorField label={label} {...binding} />;
    const limits = { min: metadata.min, max: metadata.max, isInteger: metadata.kind === 'integer' };
    if (path.at(-1) !== 'seed')
      return <NumberSlider label={label} limits={limits} sliderRange={help.sliderRange} {...binding} />;
    return (
      <div className="field-row wide-numbers grow">
        <NumberInput label={label} limits={limits} {...binding} />
        <IconButton label="Random seed" icon={Dices} onPress={() => changeParam(path, createRandomSeed())} />
      </div>
    );
  }

  const isAnimatable = value !== undefined && metadata.kind !== 'choice';
  return (
    <FieldRow label={label} description={description}>
      {renderField()}
      {isOptional && value !== undefined && (
        <IconButton label={`Clear ${label}`} icon={X} className="row-button" onPress={() => writeValue(undefined)} />
      )}
      {isAnimatable ? <KeyframeButton path={path} label={label} /> : <span className="row-button" />}
    </FieldRow>
  );
}

interface ParamListProps {
  /** The path of the layer or shape. */
  readonly path: ValuePath;
  readonly values: DataObject;
  readonly schemas: ObjectSchema;
  readonly help: ObjectHelp;
  readonly names: readonly string[];
}

/** Controls for those of `names` that apply to `values`, with lists last. */
export function ParamList({ path, values, schemas, help, names }: ParamListProps): ReactNode {
  const isList = (name: string): number => Number(schemas[name]?.metadata?.kind === 'list');
  return [...names]
    .sort((first, second) => isList(first) - isList(second))
    .map((name) => {
      const metadata = schemas[name]?.metadata;
      const paramHelp = help[name] ?? { label: toSentenceCase(name), description: '' };
      if (!metadata || !isParamApplicable(paramHelp, values)) return null;
      const isOptional = hasDefaultValue(schemas, { ...values, [name]: undefined }, name);
      return (
        <ParamControl key={name} path={[...path, name]} metadata={metadata} help={paramHelp} isOptional={isOptional} />
      );
    });
}
