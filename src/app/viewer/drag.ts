import type { KeyboardEvent, PointerEvent } from 'react';
import { runAction } from './model/notifications.ts';

/** A pointer that moves fewer CSS pixels than this is a click, which must not edit the scene. */
const DRAG_THRESHOLD = 3;

/** The fraction of the area that an arrow key moves by. Shift multiplies it by 10. */
const KEYBOARD_STEP = 0.005;

const ARROW_DIRECTIONS: Record<string, readonly [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Receives the displacement since the start of the drag, as fractions of the area's width and height. */
export type DragListener = (deltaX: number, deltaY: number) => void;

interface DragProps {
  onPointerDown(event: PointerEvent<HTMLElement>): void;
  onKeyDown(event: KeyboardEvent<HTMLElement>): void;
}

/** Event handlers that drag an element within its parent by mouse, touch or arrow keys. */
export function createDragProps(startDrag: () => DragListener): DragProps {
  const getArea = (element: HTMLElement): DOMRect => (element.parentElement as HTMLElement).getBoundingClientRect();
  return {
    onPointerDown({ button, pointerId, clientX: startX, clientY: startY, currentTarget }) {
      if (button !== 0) return;
      const { width, height } = getArea(currentTarget);
      const controller = new AbortController();
      const onDrag = startDrag();
      let hasMoved = false;
      function handleMove(event: globalThis.PointerEvent): void {
        if (event.pointerId !== pointerId) return;
        const [deltaX, deltaY] = [event.clientX - startX, event.clientY - startY];
        hasMoved ||= Math.hypot(deltaX, deltaY) >= DRAG_THRESHOLD;
        if (hasMoved) runAction(() => onDrag(deltaX / width, deltaY / height));
      }
      addEventListener('pointermove', handleMove, { signal: controller.signal });
      for (const type of ['pointerup', 'pointercancel']) {
        addEventListener(type, () => controller.abort(), { signal: controller.signal, capture: true });
      }
    },
    onKeyDown(event) {
      const direction = ARROW_DIRECTIONS[event.key];
      if (!direction) return;
      event.preventDefault();
      const step = KEYBOARD_STEP * (event.shiftKey ? 10 : 1);
      runAction(() => startDrag()(step * direction[0], step * direction[1]));
    },
  };
}
