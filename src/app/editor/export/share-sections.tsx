import { Copy, Download, FolderOpen, Link } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { stringifyScene } from '../../../files/scene.ts';
import { downloadFile } from '../../ui/download.ts';
import { Button } from '../../viewer/controls/button.tsx';
import { encodeSceneFragment } from '../../viewer/link.ts';
import { hasImageLayer } from '../../viewer/model/layer-tree.ts';
import { updateSettings } from '../../viewer/model/store.ts';
import { chooseFile, openFile } from '../../viewer/open-file.ts';
import { useAppState } from '../../viewer/use-app-state.ts';
import { Hint, Section } from '../fields/layout.tsx';
import { copyText } from './clipboard.ts';
import { getNonEmptyScene } from './jobs.ts';
import { SNIPPET_GENERATORS } from './snippets.ts';

/** The preview is truncated after this many characters. The copy is complete. */
const MAX_PREVIEW_LENGTH = 2000;

async function copyLink(): Promise<void> {
  await copyText('the link', `${location.href.split('#')[0]}#${await encodeSceneFragment(getNonEmptyScene())}`);
}

export function ShareSection(): ReactNode {
  return (
    <Section title="Share">
      <div className="button-row">
        <Button label="Copy link" icon={Link} onPress={copyLink} />
        <Button
          label="Save"
          icon={Download}
          onPress={() => downloadFile('scene.json', stringifyScene(getNonEmptyScene()))}
        />
        <Button label="Open" icon={FolderOpen} onPress={() => chooseFile(openFile)} />
      </div>
    </Section>
  );
}

export function CodeSection(): ReactNode {
  const scene = useDeferredValue(useAppState((state) => state.scene));
  const format = useAppState((state) => state.settings.codeFormat);
  const createSnippet = SNIPPET_GENERATORS[format] ?? SNIPPET_GENERATORS.JavaScript;
  const snippet = useMemo(() => createSnippet(scene), [createSnippet, scene]);
  const copyButton = (
    <Button
      label="Copy code"
      icon={Copy}
      className="ghost"
      onPress={() => copyText('the code', createSnippet(getNonEmptyScene()))}
    />
  );
  return (
    <Section title="Code" actions={copyButton}>
      <Tabs
        className="stack"
        selectedKey={format}
        onSelectionChange={(key) => updateSettings({ codeFormat: key as string })}
      >
        <TabList className="segmented" aria-label="Code format">
          {Object.keys(SNIPPET_GENERATORS).map((name) => (
            <Tab key={name} id={name}>
              {name}
            </Tab>
          ))}
        </TabList>
        <TabPanel id={format} className="code-preview">
          <pre>{snippet.length > MAX_PREVIEW_LENGTH ? `${snippet.slice(0, MAX_PREVIEW_LENGTH)}…` : snippet}</pre>
        </TabPanel>
      </Tabs>
      {hasImageLayer(scene) && (
        <Hint>The code loads each image by its file name, so serve the file beside the page.</Hint>
      )}
    </Section>
  );
}
