import { ArrowLeftRight, Plus, Trash2, Upload, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { getPaletteColors, PALETTE_NAMES, type PaletteName } from '../../../color/palettes.ts';
import { toSentenceCase } from '../../ui/format.ts';
import { IconButton, WithTooltip } from '../../viewer/controls/button.tsx';
import { toCssGradient } from '../../viewer/model/colors.ts';
import { type EditableLayer, getParamSchemas, hasDefaultValue } from '../../viewer/model/layer-tree.ts';
import { runAction } from '../../viewer/model/notifications.ts';
import { isTrack, type ParamTrack, writeParam } from '../../viewer/model/params.ts';
import { spliceCopy, type ValuePath } from '../../viewer/model/paths.ts';
import { chooseFile, openAsPalette } from '../../viewer/open-file.ts';
import { ColorInput, ColorSwatchButton } from '../fields/color-field.tsx';
import { Hint, Section } from '../fields/layout.tsx';
import { KeyframeButton, useParamBinding } from './param-control.tsx';

/** A longer palette, as from a file, is shown as a gradient. */
const MAX_EDITABLE_COLOR_COUNT = 32;

/** The first colours of an optional palette that is not set. */
const INITIAL_COLORS = ['#000000', '#ffffff'];

type PaletteEntry = string | ParamTrack;

interface PaletteColorProps {
  readonly palettePath: ValuePath;
  readonly entries: readonly PaletteEntry[];
  readonly index: number;
}

function PaletteColor({ palettePath, entries, index }: PaletteColorProps): ReactNode {
  const path = [...palettePath, index];
  const label = `Color ${index + 1}`;
  const { value = 'transparent', ...binding } = useParamBinding<string>(path);
  return (
    <ColorSwatchButton label={label} value={value} className={isTrack(entries[index]) ? 'animated' : ''} {...binding}>
      <div className="field-row">
        <ColorInput label={label} value={value} {...binding} />
        <KeyframeButton path={path} label={label} />
        <IconButton
          label={`Remove ${label}`}
          icon={Trash2}
          isDisabled={entries.length === 1}
          onPress={() => writeParam(palettePath, spliceCopy(entries, index, 1))}
        />
      </div>
    </ColorSwatchButton>
  );
}

export function PaletteSection({
  layer,
  layerPath,
}: {
  readonly layer: EditableLayer;
  readonly layerPath: ValuePath;
}): ReactNode {
  const path = [...layerPath, 'palette'];
  const entries: readonly PaletteEntry[] = getPaletteColors((layer.palette as PaletteName | undefined) ?? []);
  const isOptional = hasDefaultValue(getParamSchemas(layer.effect), { ...layer, palette: undefined }, 'palette');
  const actions = (
    <>
      {isOptional && (
        <IconButton
          label="Clear the palette"
          icon={X}
          isDisabled={entries.length === 0}
          onPress={() => writeParam(path, undefined)}
        />
      )}
      <IconButton
        label="Reverse the palette"
        icon={ArrowLeftRight}
        isDisabled={entries.length < 2}
        onPress={() => writeParam(path, [...entries].reverse())}
      />
      <IconButton label="Palette from a file" icon={Upload} onPress={() => chooseFile(openAsPalette)} />
      <IconButton
        label="Add a color"
        icon={Plus}
        onPress={() => writeParam(path, entries.length > 0 ? [...entries, entries.at(-1)] : INITIAL_COLORS)}
      />
    </>
  );
  const getFirstColor = (entry: PaletteEntry): string => (isTrack(entry) ? String(entry.keys[0].value) : entry);
  return (
    <Section title="Palette" actions={actions}>
      {'color' in layer && <Hint>This layer has a single colour. Editing the palette replaces it.</Hint>}
      {entries.length > MAX_EDITABLE_COLOR_COUNT ? (
        <div
          className="palette-gradient"
          role="img"
          aria-label={`${entries.length} colours`}
          style={{ background: toCssGradient(entries.map(getFirstColor)) }}
        />
      ) : (
        <div className="palette-colors">
          {[...entries.keys()].map((index) => (
            <PaletteColor key={index} palettePath={path} entries={entries} index={index} />
          ))}
        </div>
      )}
      <div className="palette-presets">
        {PALETTE_NAMES.map((name) => (
          <WithTooltip key={name} label={toSentenceCase(name)}>
            <AriaButton
              aria-label={`${toSentenceCase(name)} palette`}
              aria-pressed={name === layer.palette && !('color' in layer)}
              onPress={() => runAction(() => writeParam(path, name))}
            >
              <span style={{ background: toCssGradient(getPaletteColors(name)) }} />
            </AriaButton>
          </WithTooltip>
        ))}
      </div>
    </Section>
  );
}
