import { Copy, Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../viewer/controls/button.tsx';
import { toHexColor } from '../../viewer/model/colors.ts';
import {
  type EditableLayer,
  findTargetLayer,
  getEffectLabel,
  getParamSchemas,
  listLayers,
} from '../../viewer/model/layer-tree.ts';
import { writeParam } from '../../viewer/model/params.ts';
import type { Settings } from '../../viewer/model/settings.ts';
import { updateSettings } from '../../viewer/model/store.ts';
import { useAppState, useSettings } from '../../viewer/use-app-state.ts';
import { SelectField, Switch } from '../fields/choice-fields.tsx';
import { ColorField } from '../fields/color-field.tsx';
import { FieldRow, Hint, Section } from '../fields/layout.tsx';
import { NumberInput } from '../fields/number-field.tsx';
import type { NumberLimits } from '../fields/parse-input.ts';
import { TextInput } from '../fields/text-input.tsx';
import { copyAssDialogue, copyAssDrawing, saveAss, savePng, saveStl, saveSvg, saveVideo } from './jobs.ts';
import { CodeSection, ShareSection } from './share-sections.tsx';

const SIZE_PRESETS: Record<string, readonly [width: number, height: number]> = {
  'Full HD': [1920, 1080],
  '4K': [3840, 2160],
  '8K': [7680, 4320],
  Square: [1080, 1080],
  Story: [1080, 1920],
  Banner: [1500, 500],
};

const SIDE_LIMITS = { min: 1, max: 8192, isInteger: true };
const FPS_LIMITS = { min: 1, max: 240 };
const DURATION_LIMITS = { min: 0.01, max: 3600 };
const ASS_START_LIMITS = { min: 0, max: 36_000 };

type SettingName<Value> = { [Name in keyof Settings]: Settings[Name] extends Value ? Name : never }[keyof Settings];

interface SettingProps<Value> {
  readonly name: SettingName<Value>;
  readonly label: string;
}

function NumberSetting({ name, ...props }: SettingProps<number> & { readonly limits: NumberLimits }): ReactNode {
  return <NumberInput {...props} value={useSettings()[name]} onChange={(value) => updateSettings({ [name]: value })} />;
}

function SwitchSetting({ name, label }: SettingProps<boolean>): ReactNode {
  return (
    <Switch label={label} isSelected={useSettings()[name]} onChange={(value) => updateSettings({ [name]: value })} />
  );
}

function ColorSetting({ name, label }: SettingProps<string>): ReactNode {
  return (
    <FieldRow label={label}>
      <ColorField label={label} value={useSettings()[name]} onChange={(value) => updateSettings({ [name]: value })} />
    </FieldRow>
  );
}

interface ExportButtonProps {
  readonly label: string;
  readonly onPress: () => unknown;
  readonly isDisabled?: boolean;
}

/** It keeps its position while a job runs, so that the second click of a double click hits nothing else. */
function ExportButton({ label, onPress, isDisabled }: ExportButtonProps): ReactNode {
  const isBusy = useAppState((state) => state.exportJob !== undefined);
  return (
    <Button
      label={label}
      icon={label.startsWith('Copy') ? Copy : Download}
      isDisabled={isBusy || isDisabled}
      onPress={onPress}
    />
  );
}

function OutputSection(): ReactNode {
  const { exportWidth, exportHeight } = useSettings();
  const loopDuration = useAppState((state) => state.scene.duration);
  const sizeNames = Object.keys(SIZE_PRESETS);
  const sizeName = sizeNames.find(
    (name) => SIZE_PRESETS[name][0] === exportWidth && SIZE_PRESETS[name][1] === exportHeight,
  );
  const applySize = (name: string): void =>
    updateSettings({ exportWidth: SIZE_PRESETS[name][0], exportHeight: SIZE_PRESETS[name][1] });
  return (
    <Section title="Output">
      <div className="stack wide-numbers">
        <FieldRow label="Size">
          <SelectField label="Size" options={sizeNames} value={sizeName} formatOption={String} onChange={applySize} />
        </FieldRow>
        <FieldRow label="Pixels">
          <NumberSetting name="exportWidth" label="Width" limits={SIDE_LIMITS} />
          <span className="text-secondary">×</span>
          <NumberSetting name="exportHeight" label="Height" limits={SIDE_LIMITS} />
        </FieldRow>
        <FieldRow label="Frame rate">
          <NumberSetting name="exportFps" label="Frame rate" limits={FPS_LIMITS} />
          <span className="unit">fps</span>
        </FieldRow>
        <FieldRow label="Duration">
          {loopDuration ? (
            <span className="grow">One loop, {loopDuration} s</span>
          ) : (
            <>
              <NumberSetting name="exportDuration" label="Duration" limits={DURATION_LIMITS} />
              <span className="unit">s</span>
            </>
          )}
        </FieldRow>
        <SwitchSetting name="isExportFramePreviewed" label="Preview at this aspect ratio" />
      </div>
    </Section>
  );
}

/** Explains why a transparent export would be opaque, and offers the fix if there is one. */
function TransparencyHint(): ReactNode {
  const bottomLayer = useAppState((state) => state.scene.layers[0]) as EditableLayer | undefined;
  if (!bottomLayer) return null;
  const { effect, background } = bottomLayer;
  const isOpaque = background === undefined || (typeof background === 'string' && toHexColor(background).length === 7);
  return (
    <>
      <Hint>PNG and WebM keep transparency. MP4 has none, and uses the backdrop.</Hint>
      {isOpaque && 'background' in getParamSchemas(effect) && (
        <Button
          label={`Remove the background of ${getEffectLabel(effect)}`}
          onPress={() => writeParam(['layers', 0, 'background'], 'transparent')}
        />
      )}
    </>
  );
}

function RasterSection(): ReactNode {
  const { isExportTransparent } = useSettings();
  return (
    <Section title="Image and video">
      <ColorSetting name="exportBackground" label="Backdrop" />
      <SwitchSetting name="isExportTransparent" label="Transparent" />
      {isExportTransparent && <TransparencyHint />}
      <div className="button-row">
        <ExportButton label="PNG" onPress={savePng} />
        <ExportButton label="MP4" onPress={() => saveVideo('mp4')} />
        <ExportButton label="WebM" onPress={() => saveVideo('webm')} />
      </div>
      <Hint>The image is the frame at the playhead, and a video starts there.</Hint>
    </Section>
  );
}

function VectorSection(): ReactNode {
  const hasMetaballs = useAppState((state) => !!findTargetLayer(state, ({ effect }) => effect === 'metaballs'));
  const hasBlobs = useAppState((state) => !!findTargetLayer(state, ({ effect }) => effect === 'blobs'));
  const isLayered = useAppState((state) => listLayers(state.scene).length > 1);
  return (
    <Section title="Vector and mesh">
      <div className="button-row">
        <ExportButton label="SVG" isDisabled={!hasMetaballs} onPress={saveSvg} />
        <ExportButton label="ASS" isDisabled={!hasMetaballs} onPress={saveAss} />
        <ExportButton label="STL" isDisabled={!hasBlobs} onPress={saveStl} />
      </div>
      <Hint>
        SVG and ASS trace a Metaballs layer, and STL meshes a Blobs layer.
        {isLayered &&
          (hasMetaballs || hasBlobs) &&
          ' Only that layer is exported: the selected one, or else the topmost.'}
      </Hint>
      {hasMetaballs && (
        <div className="stack wide-numbers">
          <div className="button-row">
            <ExportButton label="Copy drawing" onPress={copyAssDrawing} />
            <ExportButton label="Copy Dialogue" onPress={copyAssDialogue} />
          </div>
          <FieldRow label="ASS start" description="The time in the video of the script's first frame">
            <NumberSetting name="assStartTime" label="ASS start" limits={ASS_START_LIMITS} />
            <span className="unit">s</span>
          </FieldRow>
          <SwitchSetting name="isTraceVisible" label="Show the traced outline" />
        </div>
      )}
    </Section>
  );
}

function HeadlineSection(): ReactNode {
  const { isHeadlineVisible, headlineText } = useSettings();
  return (
    <Section title="Text contrast">
      <SwitchSetting name="isHeadlineVisible" label="Show a sample headline" />
      {isHeadlineVisible && (
        <>
          <FieldRow label="Headline">
            <TextInput
              label="Headline"
              className="grow"
              value={headlineText}
              onCommit={(text) => updateSettings({ headlineText: text })}
            />
          </FieldRow>
          <ColorSetting name="headlineColor" label="Text color" />
        </>
      )}
    </Section>
  );
}

export function ExportPanel(): ReactNode {
  return (
    <>
      <ShareSection />
      <CodeSection />
      <OutputSection />
      <RasterSection />
      <VectorSection />
      <HeadlineSection />
    </>
  );
}
