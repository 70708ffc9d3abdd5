// @vitest-environment jsdom
import { act, createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { expect, test, vi } from 'vitest';
import { fire } from '../../src/index.ts';
import { Glowfield } from '../../src/react.ts';

test('under jsdom, the component renders its children and reports no error', async () => {
  vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true);
  const container = document.createElement('div');
  const root = createRoot(container);
  const onError = vi.fn();
  const fields = [{ key: 1 }, { key: 2, onError }].map((props) =>
    createElement(Glowfield, { scene: fire(), ...props }, 'Hi'),
  );
  await act(async () => root.render(fields));
  expect(container.innerHTML).toBe('<div>Hi</div><div>Hi</div>');
  expect(onError).not.toHaveBeenCalled();
  await act(async () => root.unmount());
});
