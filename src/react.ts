'use client';

import {
  createElement,
  type ForwardRefExoticComponent,
  forwardRef,
  type HTMLAttributes,
  type RefAttributes,
  useEffect,
  useImperativeHandle,
  useRef,
  useState,
} from 'react';
import { getPosterStyle } from './player/dom/poster.ts';
import type { Player } from './player/mount.ts';
import type { MountOptions, SetOptions } from './player/options.ts';
import { PlayerReconciler } from './player/reconciler.ts';
import type { Scene } from './scene/validate.ts';

export interface GlowfieldProps
  extends Omit<MountOptions, 'onFrame' | 'onError'>,
    SetOptions,
    Omit<HTMLAttributes<HTMLDivElement>, 'onError'> {
  /** Compared by value, so it can be written inline. */
  readonly scene: Scene;
  readonly onReady?: (player: Player) => void;
  /** Called if a scene is invalid or cannot be drawn; the previous one continues. Defaults to `reportError`. */
  readonly onError?: (error: Error) => void;
}

/** A `div` with a scene behind its children. `ref` receives the `div`. */
export const Glowfield: ForwardRefExoticComponent<GlowfieldProps & RefAttributes<HTMLDivElement>> = forwardRef(
  function Glowfield(props, ref) {
    const { scene, fade, onReady, onError, ...rest } = props;
    const { paused, time, maxFps, resolution, pointer, pauseButton, poster, worker, bleed, ...divProps } = rest;
    const hostRef = useRef<HTMLDivElement>(null);
    const onErrorRef = useRef(onError);
    const readyPlayerRef = useRef<Player>(undefined);
    const [hasDrawn, setHasDrawn] = useState(false);
    const handleError = (error: Error): void => (onErrorRef.current ?? reportError)(error);
    const [reconciler] = useState(() => new PlayerReconciler(handleError));

    useImperativeHandle(ref, () => hostRef.current as HTMLDivElement, []);
    useEffect(() => () => reconciler.dispose(), [reconciler]);
    useEffect(() => {
      const options = { paused, time, maxFps, resolution, pointer, pauseButton, poster, worker, bleed };
      onErrorRef.current = onError;
      reconciler
        .update(hostRef.current as HTMLDivElement, scene, options, fade)
        .then((isReady) => {
          const { player } = reconciler;
          if (!isReady || !player || player === readyPlayerRef.current) return;
          readyPlayerRef.current = player;
          setHasDrawn(true);
          onReady?.(player);
        })
        .catch(handleError);
    });

    const style = { ...(hasDrawn ? {} : getPosterStyle(poster)), ...divProps.style };
    return createElement('div', { ...divProps, ref: hostRef, style });
  },
);
