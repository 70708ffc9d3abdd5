// The transient messages that float over the stage.
import { CircleAlert, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { ProgressBar } from 'react-aria-components';
import { Button } from '../controls/button.tsx';
import { isSceneEmpty } from '../model/layer-tree.ts';
import { addFrameListener, getPlayer, setPaused } from '../model/playback.ts';
import { store } from '../model/store.ts';
import { useAppState } from '../use-app-state.ts';

const STATS_INTERVAL_MS = 500;
const SHORT_NOTIFICATION_MS = 4000;
const LONG_NOTIFICATION_MS = 12_000;

export function FrameStats(): ReactNode {
  const [text, setText] = useState('… fps');
  useEffect(() => {
    const player = getPlayer();
    let frameCount = 0;
    let startTime = performance.now();
    const removeFrameListener = addFrameListener(() => frameCount++);
    const timer = setInterval(() => {
      const now = performance.now();
      const rate = player.paused ? 'paused' : `${Math.round((1000 * frameCount) / (now - startTime))} fps`;
      setText(`${player.path === 'cpu' ? 'CPU, no WebGL2' : rate} · ${player.canvas.width} × ${player.canvas.height}`);
      [frameCount, startTime] = [0, now];
    }, STATS_INTERVAL_MS);
    return () => {
      removeFrameListener();
      clearInterval(timer);
    };
  }, []);
  return (
    <output className="frame-stats floating" aria-live="off">
      {text}
    </output>
  );
}

function dismissNotification(): void {
  store.setState({ notification: undefined });
}

function NotificationToast(): ReactNode {
  const notification = useAppState((state) => state.notification);
  useEffect(() => {
    if (!notification) return undefined;
    const duration = notification.isError || notification.action ? LONG_NOTIFICATION_MS : SHORT_NOTIFICATION_MS;
    const timer = setTimeout(dismissNotification, duration);
    return () => clearTimeout(timer);
  }, [notification]);
  const { text, isError, action } = notification ?? {};
  return (
    <div role="alert">
      {notification && (
        <div className={isError ? 'toast floating error' : 'toast floating'}>
          {isError && <CircleAlert aria-hidden />}
          <p>{text}</p>
          {action && <Button label={action.label} onPress={action.run} />}
          <Button label="Dismiss" icon={X} className="icon ghost" onPress={dismissNotification} />
        </div>
      )}
    </div>
  );
}

function ExportProgress(): ReactNode {
  const job = useAppState((state) => state.exportJob);
  if (!job) return null;
  return (
    <div className="toast floating">
      <ProgressBar
        className="progress"
        aria-label={job.label}
        value={100 * (job.progress ?? 0)}
        isIndeterminate={job.progress === undefined}
      >
        {({ percentage, valueText }) => (
          <>
            <span>{job.label}</span>
            <span className="text-secondary">{valueText}</span>
            <span className="progress-track">
              <span style={{ width: `${percentage ?? 0}%` }} />
            </span>
          </>
        )}
      </ProgressBar>
      <Button label="Cancel" onPress={() => job.controller.abort()} />
    </div>
  );
}

export function StatusMessages(): ReactNode {
  const isCyclingPaused = useAppState((state) => state.isCycling && state.isPaused);
  const isEmpty = useAppState((state) => isSceneEmpty(state.scene) && !state.isGalleryOpen);
  return (
    <div className="status-messages" data-react-aria-top-layer>
      <NotificationToast />
      <ExportProgress />
      {isCyclingPaused && (
        <div className="toast floating" role="status">
          <p>Cycling waits while playback is paused</p>
          <Button label="Resume" onPress={() => setPaused(false)} />
        </div>
      )}
      {isEmpty && (
        <div className="toast floating" role="status">
          <p>This scene has no layers to draw</p>
        </div>
      )}
    </div>
  );
}
