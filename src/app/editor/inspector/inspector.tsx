import { RotateCcw, Shuffle } from 'lucide-react';
import type { ReactNode } from 'react';
import { effectHelp } from '../../../manifest/help.ts';
import { layerHelp } from '../../../scene/layer-help.ts';
import { isParamApplicable } from '../../../schema/help.ts';
import { Button, IconButton } from '../../viewer/controls/button.tsx';
import {
  type EditableLayer,
  getEffectLabel,
  getParamHelp,
  getParamSchemas,
  getSelectedLayer,
} from '../../viewer/model/layer-tree.ts';
import { loadNamedImage, resetLayer } from '../../viewer/model/layers.ts';
import { writeParam } from '../../viewer/model/params.ts';
import type { ValuePath } from '../../viewer/model/paths.ts';
import { listShapeParams, SHAPE_LIST_NAMES } from '../../viewer/model/shapes.ts';
import { chooseFile } from '../../viewer/open-file.ts';
import { useAppState } from '../../viewer/use-app-state.ts';
import { Hint, Section } from '../fields/layout.tsx';
import { LayerList } from './layer-list.tsx';
import { PaletteSection } from './palette-section.tsx';
import { ParamList } from './param-control.tsx';
import { ShapeSection } from './shape-section.tsx';
import { SHUFFLE_RANGES, shuffleLayer } from './shuffle.ts';
import './inspector.css';

const MASK_PARAM_NAMES = ['maskFeather', 'maskInvert'];

/** Whether a parameter has no effect on `layer`, for a reason that `appliesWhen` does not express. */
function isInert(layer: EditableLayer, name: string): boolean {
  if (name === 'fit') return layer.size !== undefined;
  if (!effectHelp.get(layer.effect)?.category || layer.effect === 'grain') return false;
  return name === 'seed' || (name === 'speed' && layer.effect !== 'group');
}

function LayerSections({
  layer,
  layerPath,
}: {
  readonly layer: EditableLayer;
  readonly layerPath: ValuePath;
}): ReactNode {
  const { effect } = layer;
  const schemas = getParamSchemas(effect);
  const help = getParamHelp(effect);
  const { styleParam, description = '' } = effectHelp.get(effect) ?? {};
  const names = Object.keys(schemas).filter(
    (name) => ![...SHAPE_LIST_NAMES, ...MASK_PARAM_NAMES, 'layers'].includes(name) && !isInert(layer, name),
  );
  const effectNames = names
    .filter((name) => !(name in layerHelp))
    .sort((first, second) => Number(second === styleParam) - Number(first === styleParam));
  const renderParams = (paramNames: readonly string[]): ReactNode => (
    <ParamList path={layerPath} values={layer} schemas={schemas} help={help} names={paramNames} />
  );
  const replaceImage = async (file: File): Promise<void> =>
    writeParam([...layerPath, 'source'], await loadNamedImage(file));
  const actions = (
    <>
      {effect in SHUFFLE_RANGES && <IconButton label="Shuffle" icon={Shuffle} onPress={shuffleLayer} />}
      <IconButton label="Reset" icon={RotateCcw} onPress={resetLayer} />
    </>
  );
  return (
    <>
      <Section title={getEffectLabel(effect)} actions={actions}>
        {!(effect in SHUFFLE_RANGES) && <Hint>{description.replaceAll('`', '')}</Hint>}
        {effect === 'image' && (
          <Button label="Replace the image…" onPress={() => chooseFile(replaceImage, 'image/*')} />
        )}
        {renderParams(effectNames)}
      </Section>
      {'palette' in schemas && isParamApplicable(help.palette, layer) && (
        <PaletteSection layer={layer} layerPath={layerPath} />
      )}
      {listShapeParams(layer).map((listName) => (
        <ShapeSection key={listName} layer={layer} layerPath={layerPath} listName={listName}>
          {listName === 'mask' && renderParams(MASK_PARAM_NAMES)}
        </ShapeSection>
      ))}
      <Section title="Compositing and time">{renderParams(names.filter((name) => name in layerHelp))}</Section>
    </>
  );
}

/** The layer list, and the controls of the selected layer, which are generated from its schema and help. */
export function Inspector(): ReactNode {
  const layer = useAppState(getSelectedLayer);
  const layerPath = useAppState((state) => state.layerPath);
  return (
    <>
      <LayerList />
      {layer && <LayerSections key={`${layerPath} ${layer.effect}`} layer={layer} layerPath={layerPath} />}
    </>
  );
}
