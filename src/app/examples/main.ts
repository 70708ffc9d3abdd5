import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { ExamplesPage } from './examples-page.tsx';

createRoot(document.getElementById('root') as HTMLElement).render(createElement(ExamplesPage));
