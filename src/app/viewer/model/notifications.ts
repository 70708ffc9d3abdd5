import { effectHelp } from '../../../manifest/help.ts';
import { toSentenceCase } from '../../ui/format.ts';
import { getEffectLabel, getParamHelp } from './layer-tree.ts';
import { type Notification, store } from './store.ts';

const EFFECT_NAMES = [...effectHelp.keys()];

/** A parameter path in a validation error, such as `scene.layers[0].fuel`, but not a file name. */
const PARAM_PATH_PATTERN = new RegExp(
  String.raw`(?<![\w"])(?:scene|options|${EFFECT_NAMES.join('|')})(?:\.(?!json\b)\w+|\[\d+\])+`,
  'g',
);

function getParamLabel(name: string): string {
  const labels = EFFECT_NAMES.map((effect) => getParamHelp(effect)[name]?.label);
  return labels.find(Boolean) ?? toSentenceCase(name);
}

/** `scene.layers[0].fuel[1].x` becomes "Layer 1 › Fuel 2 › X". */
function formatParamPath(path: string): string {
  const segments = path.replace(/^scene\[/, 'scene.layers[').split('.');
  return segments
    .slice(1)
    .map((segment) => {
      const [name, ...indices] = segment.replaceAll(']', '').split('[');
      const label = name === 'layers' && indices.length > 0 ? 'Layer' : getParamLabel(name);
      return [label, ...indices.map((index) => Number(index) + 1)].join(' ');
    })
    .join(' › ');
}

/** The message of a library error, with the interface's labels in place of parameter paths and layer indices. */
export function formatErrorMessage(error: unknown): string {
  return (error instanceof Error ? error.message : String(error))
    .replace(PARAM_PATH_PATTERN, formatParamPath)
    .replace(/Layer \d+ \((\w+)\)/g, (_match, effect) => `The ${getEffectLabel(effect)} layer`)
    .replace(/, not (?:NaN|undefined)\b/g, '');
}

export function showNotification(text: string, action?: Notification['action']): void {
  store.setState({ notification: { text, action } });
}

/** `subject`, such as a file name, is prefixed verbatim. */
export function showError(error: unknown, subject?: string): void {
  const message = formatErrorMessage(error);
  store.setState({ notification: { text: subject ? `${subject}: ${message}` : message, isError: true } });
}

/** Calls `action` synchronously, and shows any error other than a cancellation. */
export async function runAction(action: () => unknown, subject?: string): Promise<void> {
  try {
    await action();
  } catch (error) {
    if ((error as Error).name !== 'AbortError') showError(error, subject);
  }
}
