import {
  ArrowDown,
  ArrowUp,
  Box,
  Bubbles,
  Copy,
  Flame,
  Folder,
  Group,
  Image,
  type LucideIcon,
  Plus,
  Sparkles,
  Trash2,
  Ungroup,
  Waves,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components';
import { effectHelp } from '../../../manifest/help.ts';
import { toSentenceCase } from '../../ui/format.ts';
import { effectFunctions } from '../../viewer/catalog.ts';
import { Button, IconButton } from '../../viewer/controls/button.tsx';
import { MenuAction, MenuButton, MenuGroup } from '../../viewer/controls/menu.tsx';
import { findAssetName } from '../../viewer/model/asset-names.ts';
import { selectLayer } from '../../viewer/model/history.ts';
import {
  type EditableLayer,
  getEffectLabel,
  getSelectedLayer,
  isFilter,
  listLayers,
} from '../../viewer/model/layer-tree.ts';
import {
  addImageLayer,
  addLayer,
  canMoveLayer,
  canRemoveLayer,
  duplicateLayer,
  groupLayer,
  moveLayer,
  removeLayer,
  ungroupLayer,
} from '../../viewer/model/layers.ts';
import { chooseFile } from '../../viewer/open-file.ts';
import { useAppState } from '../../viewer/use-app-state.ts';
import { Section } from '../fields/layout.tsx';

const EFFECT_ICONS: Record<string, LucideIcon> = {
  plasma: Waves,
  fire: Flame,
  metaballs: Bubbles,
  blobs: Box,
  image: Image,
  group: Folder,
};

const FILTER_NAMES = [...effectHelp.keys()].filter(isFilter);

function getEffectIcon(effect: string): LucideIcon {
  return EFFECT_ICONS[effect] ?? Sparkles;
}

function AddLayerMenu(): ReactNode {
  const renderAction = (effect: string): ReactNode => (
    <MenuAction
      key={effect}
      label={getEffectLabel(effect)}
      icon={getEffectIcon(effect)}
      onAction={() => addLayer(effect)}
    />
  );
  return (
    <MenuButton trigger={<Button label="Add layer" icon={Plus} className="ghost" />}>
      <MenuGroup label="Effects">
        {Object.keys(effectFunctions).map(renderAction)}
        <MenuAction label="Image…" icon={Image} onAction={() => chooseFile(addImageLayer, 'image/*')} />
      </MenuGroup>
      <MenuGroup label="Filters">{FILTER_NAMES.map(renderAction)}</MenuGroup>
    </MenuButton>
  );
}

function LayerSummary({ layer }: { readonly layer: EditableLayer }): ReactNode {
  const Icon = getEffectIcon(layer.effect);
  const imageName = useAppState((state) => layer.effect === 'image' && findAssetName(state, layer.source));
  const style = layer[effectHelp.get(layer.effect)?.styleParam ?? ''];
  const details = [imageName, typeof style === 'string' && toSentenceCase(style), layer.mask !== undefined && 'Masked'];
  return (
    <>
      <Icon aria-hidden />
      {getEffectLabel(layer.effect)}{' '}
      <span className="text-secondary truncated">{details.filter(Boolean).join(' · ')}</span>
    </>
  );
}

function LayerActions(): ReactNode {
  const canRaise = useAppState((state) => canMoveLayer(state, 1));
  const canLower = useAppState((state) => canMoveLayer(state, -1));
  const canRemove = useAppState(canRemoveLayer);
  const isGroup = useAppState((state) => getSelectedLayer(state)?.effect === 'group');
  return (
    <div className="layer-actions">
      <IconButton label="Raise layer" icon={ArrowUp} isDisabled={!canRaise} onPress={() => moveLayer(1)} />
      <IconButton label="Lower layer" icon={ArrowDown} isDisabled={!canLower} onPress={() => moveLayer(-1)} />
      <IconButton label="Duplicate layer" icon={Copy} onPress={duplicateLayer} />
      <IconButton
        label={isGroup ? 'Ungroup layers' : 'Group layer'}
        icon={isGroup ? Ungroup : Group}
        onPress={isGroup ? ungroupLayer : groupLayer}
      />
      <IconButton label="Remove layer" icon={Trash2} isDisabled={!canRemove} onPress={removeLayer} />
    </div>
  );
}

/** The layer tree from top to bottom, with the actions on the selected layer. */
export function LayerList(): ReactNode {
  const nodes = listLayers(useAppState((state) => state.scene)).reverse();
  const selectedId = useAppState((state) => JSON.stringify(state.layerPath));
  return (
    <Section title="Layers" actions={<AddLayerMenu />}>
      <ListBox
        className="layer-list"
        aria-label="Layers"
        selectionMode="single"
        selectionBehavior="replace"
        disallowEmptySelection
        selectedKeys={[selectedId]}
        onSelectionChange={([id]) => selectLayer(JSON.parse(id as string))}
      >
        {nodes.map(({ layer, path }) => (
          <ListBoxItem
            key={path.join()}
            id={JSON.stringify(path)}
            className="layer-item"
            textValue={getEffectLabel(layer.effect)}
            style={{ marginLeft: 9 * (path.length - 2) }}
          >
            <LayerSummary layer={layer} />
          </ListBoxItem>
        ))}
      </ListBox>
      <LayerActions />
    </Section>
  );
}
