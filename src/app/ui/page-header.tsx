import type { ReactElement } from 'react';
import './page-header.css';

interface PageHeaderProps {
  /** The relative URL of the site's root. */
  readonly rootUrl: string;
  /** The URLs of the links after the viewer's, by label. */
  readonly links: Readonly<Record<string, string>>;
}

/** The logo and the navigation of a page other than the viewer. */
export function PageHeader({ rootUrl, links }: PageHeaderProps): ReactElement {
  return (
    <header className="page-header">
      <a className="brand" href={rootUrl}>
        Glowfield
      </a>
      <nav aria-label="Site">
        {Object.entries({ Viewer: rootUrl, ...links }).map(([label, url]) => (
          <a key={label} className="button ghost" href={url}>
            {label}
          </a>
        ))}
      </nav>
    </header>
  );
}
