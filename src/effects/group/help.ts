import type { EffectHelp } from '../../scene/layer-help.ts';
import type { groupParams } from './schema.ts';

export const help: EffectHelp<typeof groupParams> = {
  label: 'Group',
  description: 'Composites its layers on transparency, and then acts as one layer.',
  category: 'group',
  params: { layers: { label: 'Layers', description: 'From bottom to top. A filter among them reads only them.' } },
};
