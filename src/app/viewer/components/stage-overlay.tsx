import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';

/** Renders `children` in the element that exactly covers the stage. */
export function StageOverlay({ children }: { readonly children: ReactNode }): ReactNode {
  return createPortal(children, document.getElementById('overlay') as HTMLElement);
}
