import { Play, SlidersHorizontal, Square } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button, Dialog, DialogTrigger, Popover } from 'react-aria-components';
import { OPTION_GROUPS } from '../plan.ts';
import { startRun, stopRun, updateSettings, useBenchmarkStore } from '../store.ts';

function Options(): ReactElement {
  const { excludedNames, isThorough } = useBenchmarkStore((state) => state.settings);
  const setIncluded = (name: string, isIncluded: boolean): void =>
    updateSettings({
      excludedNames: isIncluded ? excludedNames.filter((other) => other !== name) : [...excludedNames, name],
    });
  return (
    <Dialog className="options" aria-label="Options for the next run">
      {Object.entries(OPTION_GROUPS).map(([legend, names]) => (
        <fieldset key={legend}>
          <legend>{legend}</legend>
          {names.map((name) => (
            <label key={name}>
              <input
                type="checkbox"
                checked={!excludedNames.includes(name)}
                onChange={({ target }) => setIncluded(name, target.checked)}
              />
              {name}
            </label>
          ))}
        </fieldset>
      ))}
      <fieldset>
        <legend>Precision</legend>
        <label>
          <input
            type="checkbox"
            checked={isThorough}
            onChange={({ target }) => updateSettings({ isThorough: target.checked })}
          />
          Thorough (slow)
        </label>
      </fieldset>
    </Dialog>
  );
}

/** Run and Stop are separate buttons, so that a double click cannot stop the run that it starts. */
export function RunControls(): ReactElement {
  const { progress, errorMessage, results } = useBenchmarkStore();
  const idleStatus =
    results &&
    `Timed on ${new Date(results.startedAt).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' })}`;
  return (
    <div className="run-controls">
      <div className="actions">
        <button type="button" className="button primary" aria-disabled={!!progress} onClick={startRun}>
          <Play aria-hidden /> Run
        </button>
        <button type="button" className="button" aria-disabled={!progress} onClick={stopRun}>
          <Square aria-hidden /> Stop
        </button>
        <DialogTrigger>
          <Button className="button">
            <SlidersHorizontal aria-hidden /> Options
          </Button>
          <Popover className="card options-popover" placement="bottom end">
            <Options />
          </Popover>
        </DialogTrigger>
      </div>
      <progress aria-label="Progress" value={progress?.fraction ?? 0} className={progress ? undefined : 'idle'} />
      <p role="status" className={errorMessage ? 'error' : 'text-secondary'}>
        {errorMessage ?? progress?.description ?? idleStatus}
      </p>
    </div>
  );
}
