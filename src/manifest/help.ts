import type { EffectHelp } from '../scene/layer-help.ts';

const helpByPath = import.meta.glob<EffectHelp>('../{effects,filters}/*/help.ts', { eager: true, import: 'help' });

/** Labels and help texts, by effect name. Only the site and the manual's generator import this. */
export const effectHelp: ReadonlyMap<string, EffectHelp> = new Map(
  Object.entries(helpByPath).map(([path, help]) => [path.split('/').at(-2) as string, help]),
);
