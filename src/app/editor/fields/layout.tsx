import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, Disclosure, DisclosurePanel, Heading } from 'react-aria-components';
import { store, updateSettings } from '../../viewer/model/store.ts';
import { useAppState } from '../../viewer/use-app-state.ts';

interface FieldRowProps {
  readonly label: string;
  readonly description?: string;
  readonly children: ReactNode;
}

/** A visible label beside controls that have their own accessible names. */
export function FieldRow({ label, description, children }: FieldRowProps): ReactNode {
  return (
    <div className="field-row">
      <span className="field-label" title={description}>
        {label}
      </span>
      {children}
    </div>
  );
}

export function Hint({ children }: { readonly children: ReactNode }): ReactNode {
  return <p className="hint">{children}</p>;
}

interface SectionProps {
  readonly title: string;
  /** Buttons at the end of the header. */
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

/** A collapsible part of a panel. Its state is remembered by title. */
export function Section({ title, actions, children }: SectionProps): ReactNode {
  const isCollapsed = useAppState((state) => state.settings.collapsedSections.includes(title));
  function setExpanded(isExpanded: boolean): void {
    const otherTitles = store.getState().settings.collapsedSections.filter((other) => other !== title);
    updateSettings({ collapsedSections: isExpanded ? otherTitles : [...otherTitles, title] });
  }
  return (
    <section className="section" aria-label={title}>
      {actions && <div className="section-actions">{actions}</div>}
      <Disclosure isExpanded={!isCollapsed} onExpandedChange={setExpanded}>
        <Heading level={2}>
          <AriaButton slot="trigger" className="disclosure-trigger">
            <ChevronRight aria-hidden />
            {title}
          </AriaButton>
        </Heading>
        <DisclosurePanel>{!isCollapsed && <div className="section-content">{children}</div>}</DisclosurePanel>
      </Disclosure>
    </section>
  );
}
