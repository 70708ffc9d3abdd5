import { type ReactElement, type ReactNode, useId } from 'react';

interface SectionProps {
  readonly title: string;
  readonly description: string;
  /** Controls beside the title. */
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function Section({ title, description, actions, children }: SectionProps): ReactElement {
  const titleId = useId();
  return (
    <section aria-labelledby={titleId}>
      <header>
        <div>
          <h2 id={titleId}>{title}</h2>
          <p className="text-secondary">{description}</p>
        </div>
        {actions && <div className="actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}
