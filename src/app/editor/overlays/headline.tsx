import { type ReactNode, useEffect, useRef, useState } from 'react';
import { runAction } from '../../viewer/model/notifications.ts';
import { useAppState, useSettings } from '../../viewer/use-app-state.ts';
import { measureMinContrast } from './contrast.ts';

const MEASURE_DEBOUNCE_MS = 300;

/** WCAG 2 level AA. */
const MIN_BODY_TEXT_CONTRAST = 4.5;
const MIN_LARGE_TEXT_CONTRAST = 3;

function describeContrast(ratio: number): [className: string, text: string] {
  const summary = `Worst contrast ${(Math.floor(10 * ratio) / 10).toFixed(1)}:1`;
  if (ratio >= MIN_BODY_TEXT_CONTRAST) return ['pass', `${summary}, enough for body text`];
  if (ratio >= MIN_LARGE_TEXT_CONTRAST) return ['partial', `${summary}, enough for large text only`];
  return ['fail', `${summary}, too low to read`];
}

/** Sample text over the stage, with its minimum contrast against the scene. */
export function Headline(): ReactNode {
  const scene = useAppState((state) => state.scene);
  const { headlineText, headlineColor } = useSettings();
  const textRef = useRef<HTMLParagraphElement>(null);
  const [ratio, setRatio] = useState<number>();
  useEffect(() => {
    const textElement = textRef.current as HTMLElement;
    let controller = new AbortController();
    let timer: number | undefined;
    function cancelMeasurement(): void {
      controller.abort();
      clearTimeout(timer);
    }
    const observer = new ResizeObserver(() => {
      cancelMeasurement();
      controller = new AbortController();
      setRatio(undefined);
      const measure = async (): Promise<void> =>
        setRatio(await measureMinContrast(scene, textElement, headlineColor, controller.signal));
      timer = setTimeout(() => runAction(measure), MEASURE_DEBOUNCE_MS);
    });
    observer.observe(textElement);
    observer.observe(textElement.parentElement as HTMLElement);
    return () => {
      observer.disconnect();
      cancelMeasurement();
    };
  }, [scene, headlineColor]);
  const [className, text] = ratio === undefined ? ['', 'Measuring contrast…'] : describeContrast(ratio);
  return (
    <div className="headline">
      <p ref={textRef} style={{ color: headlineColor }}>
        {headlineText}
      </p>
      <output className={`floating ${className}`}>{text}</output>
    </div>
  );
}
