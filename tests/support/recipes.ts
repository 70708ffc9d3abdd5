import { readdirSync, readFileSync } from 'node:fs';

const DIRECTORY = 'src/app/examples/recipes';

export const RECIPE_IDS = readdirSync(DIRECTORY);

/** `language` is `ts`, `html` or `css`. */
export function readRecipe(id, language) {
  return readFileSync(`${DIRECTORY}/${id}/recipe.${language}`, 'utf8');
}
