import { Check, Copy } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { highlight } from 'sugar-high';
import { getRecipeSource, type Language, type Recipe } from './recipes.ts';

const LANGUAGES = {
  ts: { label: 'TypeScript', lang: 'typescript' },
  html: { label: 'HTML', lang: 'html' },
  css: { label: 'CSS', lang: 'css' },
} as const;

export function CodePanel({ recipe }: { readonly recipe: Recipe }): ReactElement {
  // A recipe whose script is only an import is about its markup.
  const [language, setLanguage] = useState<Language>(getRecipeSource(recipe, 'ts').includes('(') ? 'ts' : 'html');
  const [copiedSource, setCopiedSource] = useState<string>();
  const source = getRecipeSource(recipe, language);
  const isCopied = copiedSource === source;
  const copySource = (): Promise<void> => navigator.clipboard.writeText(source).then(() => setCopiedSource(source));
  return (
    <Tabs className="code-panel" selectedKey={language} onSelectionChange={(key) => setLanguage(key as Language)}>
      <div className="code-toolbar">
        <TabList aria-label={`Source of ${recipe.title}`}>
          {Object.entries(LANGUAGES).map(([id, { label }]) => (
            <Tab key={id} id={id} className="button ghost">
              {label}
            </Tab>
          ))}
        </TabList>
        {isSecureContext && (
          <button
            type="button"
            className="button ghost icon"
            aria-label={isCopied ? 'Copied' : 'Copy'}
            onClick={copySource}
          >
            {isCopied ? <Check aria-hidden /> : <Copy aria-hidden />}
          </button>
        )}
      </div>
      <TabPanel id={language} className="code">
        {/* biome-ignore lint/security/noDangerouslySetInnerHtml: the highlighter escapes the source */}
        <pre dangerouslySetInnerHTML={{ __html: highlight(source.trimEnd(), { lang: LANGUAGES[language].lang }) }} />
      </TabPanel>
    </Tabs>
  );
}
