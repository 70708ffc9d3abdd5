import type { ObjectHelp } from '../schema/help.ts';
import type { mountOptions } from './options.ts';

export const mountOptionsHelp: ObjectHelp<typeof mountOptions> = {
  paused: { label: 'Paused', description: 'Starts paused. By default only under `prefers-reduced-motion`.' },
  time: { label: 'Time', description: 'The initial time, in seconds.' },
  maxFps: { label: 'Max fps', description: 'The maximum frame rate.' },
  resolution: {
    label: 'Resolution',
    description: '`auto` lowers the resolution while the device cannot sustain the frame rate; `native` never does.',
  },
  pointer: { label: 'Pointer', description: 'Makes the effect respond to the mouse and touch.' },
  pauseButton: {
    label: 'Pause button',
    description: 'Adds a button that pauses and plays. Pass its two labels to translate it.',
  },
  poster: { label: 'Poster', description: 'A CSS colour or an image URL, shown until the first frame.' },
  worker: {
    label: 'Worker',
    description: "Renders in a worker, so that the animation continues while the page's thread is busy.",
  },
  bleed: {
    label: 'Bleed',
    description: "CSS pixels by which the canvas extends beyond each side of the host's border box.",
  },
  onFrame: { label: 'On frame', description: "Called after each frame that is drawn on the page's thread." },
  onError: {
    label: 'On error',
    description: 'Called with each error that cannot be thrown to the caller. Defaults to `reportError`.',
  },
};
