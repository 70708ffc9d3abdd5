import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Label, TextArea, TextField } from 'react-aria-components';
import { pathShape, textShape } from '../../../index.ts';
import { assSource } from '../../../vector.ts';
import { toSentenceCase } from '../../ui/format.ts';
import { Button } from '../../viewer/controls/button.tsx';
import { ModalDialog } from '../../viewer/controls/dialog.tsx';
import { MenuAction, MenuButton, MenuGroup } from '../../viewer/controls/menu.tsx';
import { setAssetName } from '../../viewer/model/asset-names.ts';
import { runAction } from '../../viewer/model/notifications.ts';
import type { ValuePath } from '../../viewer/model/paths.ts';
import { addImageOutline, addOutline, addShapes } from '../../viewer/model/shapes.ts';
import { store } from '../../viewer/model/store.ts';
import { chooseFile } from '../../viewer/open-file.ts';

/** The dimensions of each primitive as a new mask, for which the defaults are too small. */
const MASK_DIMENSIONS: Record<string, object> = {
  circle: { radius: 0.35 },
  box: { width: 0.8, height: 0.6 },
  star: { radius: 0.42 },
  polygon: { radius: 0.38 },
  bar: { radius: 0.15 },
};

/** A kind of shape that is made from typed text. */
interface TypedShape {
  readonly label: string;
  readonly prompt: string;
  readonly placeholder: string;
  add(listPath: ValuePath, text: string): unknown;
}

const TYPED_SHAPES: readonly TypedShape[] = [
  {
    label: 'Text',
    prompt: 'Words. Shift+Enter starts a new line.',
    placeholder: 'Hello',
    add: async (listPath, text) =>
      addOutline(
        listPath,
        await textShape(text, { fontFamily: '"Inter Variable", system-ui, sans-serif' }),
        `“${text.trim()}”`,
      ),
  },
  {
    label: 'SVG path',
    prompt: 'The d attribute of a path',
    placeholder: 'M0 0 H9 V9 Z',
    add: (listPath, text) => addOutline(listPath, pathShape(text), 'SVG path'),
  },
  {
    label: 'ASS drawing',
    prompt: 'A drawing or a Dialogue line, in the coordinates of the export size',
    placeholder: 'm 600 300 l 1300 300 960 800',
    add(listPath, text) {
      const { exportWidth, exportHeight } = store.getState().settings;
      const source = assSource(text, { width: exportWidth, height: exportHeight });
      addShapes(listPath, source);
      setAssetName(source.shape, 'ASS drawing');
    },
  },
];

interface TypedShapeDialogProps {
  readonly kind: TypedShape;
  readonly listPath: ValuePath;
  readonly onClose: () => void;
}

function TypedShapeDialog({ kind, listPath, onClose }: TypedShapeDialogProps): ReactNode {
  const [text, setText] = useState('');
  const [isBusy, setIsBusy] = useState(false);
  const canSubmit = text.trim() !== '' && !isBusy;
  async function submitText(): Promise<void> {
    if (!canSubmit) return;
    setIsBusy(true);
    await runAction(async () => {
      await kind.add(listPath, text);
      onClose();
    });
    setIsBusy(false);
  }
  return (
    <ModalDialog title={kind.label} onClose={onClose}>
      <TextField className="stack" value={text} onChange={setText} autoFocus>
        <Label className="hint">{kind.prompt}</Label>
        <TextArea
          className="input"
          rows={3}
          placeholder={kind.placeholder}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            submitText();
          }}
        />
      </TextField>
      <Button label="Add" className="primary" isDisabled={!canSubmit} onPress={submitText} />
    </ModalDialog>
  );
}

export function AddShapeMenu({ label, listPath }: { readonly label: string; readonly listPath: ValuePath }): ReactNode {
  const [typedShape, setTypedShape] = useState<TypedShape>();
  return (
    <>
      <MenuButton trigger={<Button label={label} icon={Plus} className="icon ghost" />}>
        <MenuGroup label="Outlines">
          {TYPED_SHAPES.map((kind) => (
            <MenuAction key={kind.label} label={`${kind.label}…`} onAction={() => setTypedShape(kind)} />
          ))}
          <MenuAction
            label="Logo from an image…"
            onAction={() => chooseFile((file) => addImageOutline(listPath, file), 'image/*')}
          />
        </MenuGroup>
        <MenuGroup label="Shapes">
          {Object.entries(MASK_DIMENSIONS).map(([shape, maskDimensions]) => (
            <MenuAction
              key={shape}
              label={toSentenceCase(shape)}
              onAction={() => addShapes(listPath, { shape, ...(listPath.at(-1) === 'mask' && maskDimensions) })}
            />
          ))}
        </MenuGroup>
      </MenuButton>
      {typedShape && (
        <TypedShapeDialog kind={typedShape} listPath={listPath} onClose={() => setTypedShape(undefined)} />
      )}
    </>
  );
}
