import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { BenchmarkPage } from './page/benchmark-page.tsx';
import { startRun, useBenchmarkStore } from './store.ts';

createRoot(document.getElementById('root') as HTMLElement).render(createElement(BenchmarkPage));
if (!useBenchmarkStore.getState().results) startRun();
