import { ChevronRight, Plus, Trash2 } from 'lucide-react';
import { memo, type ReactNode, useEffect, useRef } from 'react';
import { Button as AriaButton, Disclosure, DisclosurePanel } from 'react-aria-components';

import { getRingBounds } from '../../../contours/ring.ts';
import type { Outline } from '../../../index.ts';
import { isRecord } from '../../../schema/validation.ts';
import { toPathData } from '../../../vector/svg.ts';
import { IconButton } from '../../viewer/controls/button.tsx';
import { type EditableLayer, getParamHelp } from '../../viewer/model/layer-tree.ts';
import { type DataObject, isSamePath, type ValuePath } from '../../viewer/model/paths.ts';
import {
  acceptsFlatShapes,
  addShapes,
  MAX_EDITABLE_SHAPE_COUNT,
  removeShape,
  toShapeList,
} from '../../viewer/model/shapes.ts';
import { store } from '../../viewer/model/store.ts';
import { useAppState } from '../../viewer/use-app-state.ts';
import { Hint, Section } from '../fields/layout.tsx';
import { describeShape, getShapeLabel } from '../labels.ts';
import { AddShapeMenu } from './add-shape-menu.tsx';
import { ParamList } from './param-control.tsx';

const EMPTY_LIST_HINTS: Record<string, string> = {
  sources: 'Add shapes that stay in position.',
  fuel: 'The bottom edge burns. Add a word, a logo or a shape to burn instead.',
  points: 'The points move by themselves. Add points to position them.',
  mask: 'Add a word, a logo or a shape to confine the layer to it.',
};

const INITIAL_POINT_POSITIONS = [
  [0.2, 0.25],
  [0.8, 0.2],
  [0.75, 0.8],
  [0.25, 0.75],
];

const OutlineThumbnail = memo(({ outline }: { readonly outline: Outline }): ReactNode => {
  const { min, max } = getRingBounds(outline.rings);
  return (
    <svg
      className="outline-thumbnail"
      viewBox={`${min[0]} ${min[1]} ${max[0] - min[0]} ${max[1] - min[1]}`}
      aria-hidden="true"
    >
      <path d={toPathData(outline.rings as number[][])} fillRule={outline.fillRule} />
    </svg>
  );
});

interface ShapeItemProps {
  readonly effect: string;
  readonly listPath: ValuePath;
  readonly index: number;
  readonly shape: DataObject;
}

/** Expanded while its shape is selected. */
function ShapeItem({ effect, listPath, index, shape }: ShapeItemProps): ReactNode {
  const path = [...listPath, index];
  const itemRef = useRef<HTMLDivElement>(null);
  const isSelected = useAppState((state) => isSamePath(state.shapePath, path));
  const label = useAppState((state) => getShapeLabel(state, path));
  const { schemas, help } = describeShape(effect, listPath.at(-1) as string, shape);
  useEffect(() => {
    if (isSelected) itemRef.current?.scrollIntoView({ block: 'nearest' });
  }, [isSelected]);
  return (
    <Disclosure
      ref={itemRef}
      className="shape-item"
      isExpanded={isSelected}
      onExpandedChange={(isExpanded) => store.setState({ shapePath: isExpanded ? path : undefined })}
    >
      <AriaButton slot="trigger" className="disclosure-trigger">
        <ChevronRight aria-hidden />
        <span className="truncated">{label}</span>
        {isRecord(shape.shape) && <OutlineThumbnail outline={shape.shape as Outline} />}
      </AriaButton>
      <IconButton label={`Remove ${label}`} icon={Trash2} onPress={() => removeShape(listPath, index)} />
      <DisclosurePanel className="shape-params">
        {isSelected && (
          <div className="section-content">
            <ParamList
              path={path}
              values={shape}
              schemas={schemas}
              help={help}
              names={Object.keys(schemas).filter((name) => name !== 'shape' && name !== 'viewBox')}
            />
          </div>
        )}
      </DisclosurePanel>
    </Disclosure>
  );
}

/** The items that the add button appends to a list of mesh points or spheres. */
function createItems(listName: string, itemCount: number): DataObject[] {
  if (listName !== 'points') return [{ z: 0.3 }];
  // A single point would fill the canvas with one colour.
  return itemCount > 0 ? [{ x: 0.5, y: 0.5 }] : INITIAL_POINT_POSITIONS.map(([x, y]) => ({ x, y }));
}

interface ShapeSectionProps {
  readonly layer: EditableLayer;
  readonly layerPath: ValuePath;
  readonly listName: string;
  /** Controls that apply only while the list has items. */
  readonly children?: ReactNode;
}

export function ShapeSection({ layer, layerPath, listName, children }: ShapeSectionProps): ReactNode {
  const listPath = [...layerPath, listName];
  const title = getParamHelp(layer.effect)[listName].label;
  const shapes = toShapeList(layer[listName]);
  const hiddenCount = shapes.length - MAX_EDITABLE_SHAPE_COUNT;
  if (isRecord(layer[listName])) {
    return (
      <Section title={title}>
        <Hint>These circles are columns of numbers, which have no controls.</Hint>
      </Section>
    );
  }
  const addLabel = `Add to ${title}`;
  const addButton = acceptsFlatShapes(layer.effect, listName) ? (
    <AddShapeMenu label={addLabel} listPath={listPath} />
  ) : (
    <IconButton
      label={addLabel}
      icon={Plus}
      onPress={() => addShapes(listPath, ...createItems(listName, shapes.length))}
    />
  );
  return (
    <Section title={title} actions={addButton}>
      {[...shapes.slice(0, MAX_EDITABLE_SHAPE_COUNT).keys()].map((index) => (
        <ShapeItem key={index} effect={layer.effect} listPath={listPath} index={index} shape={shapes[index]} />
      ))}
      {hiddenCount > 0 && <Hint>{hiddenCount} more have no controls.</Hint>}
      {shapes.length > 0 ? children : <Hint>{EMPTY_LIST_HINTS[listName]}</Hint>}
    </Section>
  );
}
