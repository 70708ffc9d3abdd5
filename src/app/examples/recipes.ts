// Each directory in `recipes/` is a complete example. The page runs its three files, and shows those same files.

export type Language = 'ts' | 'html' | 'css';

export interface Recipe {
  /** The name of its directory. */
  readonly id: string;
  readonly title: string;
  readonly description: string;
}

const sourcesByPath = import.meta.glob<string>('./recipes/*/recipe.*', {
  eager: true,
  query: '?raw',
  import: 'default',
});
const modulesByPath = import.meta.glob('./recipes/*/recipe.ts');
import.meta.glob('./recipes/*/recipe.css', { eager: true });

export function getRecipeSource({ id }: Recipe, language: Language): string {
  return sourcesByPath[`./recipes/${id}/recipe.${language}`];
}

export function runRecipe({ id }: Recipe): Promise<unknown> {
  return modulesByPath[`./recipes/${id}/recipe.ts`]();
}

export const HERO_RECIPE: Recipe = {
  id: 'hero',
  title: 'Hero background',
  description: 'A mesh gradient with film grain, behind the heading above.',
};

export const RECIPES: readonly Recipe[] = [
  {
    id: 'filled-headline',
    title: 'Filled headline',
    description: 'The mask follows the glyphs as the page lays them out, so the text still wraps and can be selected.',
  },
  {
    id: 'gooey-menu',
    title: 'Gooey menu',
    description: 'Each link is a metaball source. Press the button: CSS moves the links, and the liquid follows.',
  },
  {
    id: 'burning-button',
    title: 'Burning button',
    description: 'The button is its own fuel. The flames bleed beyond it, take no clicks, and cost nothing while out.',
  },
  {
    id: 'burning-logo',
    title: 'Burning logo',
    description: 'Any word, SVG path or image becomes a shape, and any shape burns.',
  },
  {
    id: 'melting-logo',
    title: 'Melting logo',
    description: 'A word with dripping metaballs, in a CSS variable’s colour. It follows the theme as that changes.',
  },
  {
    id: 'scroll',
    title: 'Scroll',
    description: 'update() merges parameters into a running layer, and is cheap enough for every scroll event.',
  },
  {
    id: 'gsap',
    title: 'GSAP',
    description: 'Tween a plain object, and pass its values on. A value that overshoots its range is clamped.',
  },
  {
    id: 'audio',
    title: 'Audio',
    description: 'An AnalyserNode drives the height of the flames. The fire keeps its history as they change.',
  },
  {
    id: 'three',
    title: 'three.js texture',
    description: 'createRenderer() draws to a canvas on request, and three.js uploads that canvas as a texture.',
  },
  {
    id: 'cards',
    title: 'Plain HTML',
    description: 'The glow-field element takes every parameter as an attribute. Any number of them can share a page.',
  },
];
