import { Image, type LucideIcon, Palette, Shapes } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { ModalDialog } from '../controls/dialog.tsx';
import { toCssGradient } from '../model/colors.ts';
import { runAction } from '../model/notifications.ts';
import { type PendingFile, store } from '../model/store.ts';
import { openAsImageLayer, openAsLogo, openAsPalette } from '../open-file.ts';

interface FileUse {
  readonly label: string;
  readonly description: string;
  readonly icon: LucideIcon;
  readonly open: (file: File) => Promise<void>;
}

const PALETTE_USE: FileUse = {
  label: 'Palette',
  description: 'Recolour the effect with its colours',
  icon: Palette,
  open: openAsPalette,
};

const IMAGE_USES: readonly FileUse[] = [
  { label: 'Image', description: 'Add it to the scene as a layer', icon: Image, open: openAsImageLayer },
  { label: 'Logo', description: 'Burn, melt or mask with its outline', icon: Shapes, open: openAsLogo },
  PALETTE_USE,
];

function closeDialog(): void {
  store.setState({ pendingFile: undefined });
}

function ImagePreview({ file }: { readonly file: File }): ReactNode {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const objectUrl = URL.createObjectURL(file);
    setUrl(objectUrl);
    return () => URL.revokeObjectURL(objectUrl);
  }, [file]);
  return <img className="file-preview checkerboard" src={url} alt="" />;
}

/** Asks how to use a file. The scene is unchanged until the user chooses. */
export function FileDialog({ file, colors }: PendingFile): ReactNode {
  function openAs(use: FileUse): void {
    closeDialog();
    runAction(() => use.open(file), file.name);
  }
  return (
    <ModalDialog title={`Use ${file.name} as…`} onClose={closeDialog}>
      {colors ? (
        <div className="file-preview gradient" style={{ background: toCssGradient(colors) }} />
      ) : (
        <ImagePreview file={file} />
      )}
      <div className="file-uses">
        {(colors ? [PALETTE_USE] : IMAGE_USES).map((use) => (
          <AriaButton key={use.label} className="button" aria-label={use.label} onPress={() => openAs(use)}>
            <use.icon aria-hidden />
            <span>
              {use.label}
              <small className="text-secondary">{use.description}</small>
            </span>
          </AriaButton>
        ))}
      </div>
    </ModalDialog>
  );
}
