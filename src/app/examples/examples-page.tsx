import type { ReactElement } from 'react';
import { PageHeader } from '../ui/page-header.tsx';
import { CodePanel } from './code-panel.tsx';
import { HERO_RECIPE, RECIPES, type Recipe } from './recipes.ts';
import { Stage } from './stage.tsx';

function RecipeHeader({ recipe: { id, title, description } }: { readonly recipe: Recipe }): ReactElement {
  return (
    <header>
      <h2 id={`recipe-${id}`}>{title}</h2>
      <p className="text-secondary">{description}</p>
    </header>
  );
}

export function ExamplesPage(): ReactElement {
  return (
    <>
      <PageHeader rootUrl="../" links={{ Benchmark: '../benchmark.html' }} />
      <main>
        <section className="hero-recipe" aria-labelledby={`recipe-${HERO_RECIPE.id}`}>
          <Stage recipe={HERO_RECIPE} />
          <div className="hero-details">
            <div>
              <RecipeHeader recipe={HERO_RECIPE} />
              <nav aria-label="Recipes">
                {RECIPES.map(({ id, title }) => (
                  <a key={id} className="button" href={`#recipe-${id}`}>
                    {title}
                  </a>
                ))}
              </nav>
            </div>
            <div className="card">
              <CodePanel recipe={HERO_RECIPE} />
            </div>
          </div>
        </section>
        {RECIPES.map((recipe) => (
          <section key={recipe.id} className="recipe" aria-labelledby={`recipe-${recipe.id}`}>
            <RecipeHeader recipe={recipe} />
            <div className="card">
              <Stage recipe={recipe} />
              <CodePanel recipe={recipe} />
            </div>
          </section>
        ))}
      </main>
    </>
  );
}
