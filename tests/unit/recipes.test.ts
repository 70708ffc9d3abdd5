import { expect, test } from 'vitest';
import { extractExamples } from '../support/manual.ts';
import { RECIPE_IDS, readRecipe } from '../support/recipes.ts';

const blocks = extractExamples('ts', 'html', 'css').filter(({ name }) => name.startsWith('docs-recipes'));

test('docs/recipes.md has the scripts of eight recipes', () => {
  expect(blocks.filter(({ language }) => language === 'ts')).toHaveLength(8);
});

test.each(blocks)('$name is a file that the examples page runs', ({ language, code }) => {
  expect(RECIPE_IDS.map((id) => readRecipe(id, language))).toContain(code);
});
