import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../controls/button.tsx';
import { togglePaused } from '../model/playback.ts';
import { useAppState } from '../use-app-state.ts';

export function PlayButton(): ReactNode {
  const isPaused = useAppState((state) => state.isPaused);
  return (
    <IconButton
      label={isPaused ? 'Play' : 'Pause'}
      icon={isPaused ? Play : Pause}
      shortcut="Space"
      onPress={togglePaused}
    />
  );
}
