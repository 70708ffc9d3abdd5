import { type ReactElement, useEffect, useRef } from 'react';
import { getRecipeSource, type Recipe, runRecipe } from './recipes.ts';

/** Holds a recipe's HTML, and runs its script when it first comes near the viewport. */
export function Stage({ recipe }: { readonly recipe: Recipe }): ReactElement {
  const stageRef = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const stage = stageRef.current as HTMLDivElement;
    stage.innerHTML = getRecipeSource(recipe, 'html');
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && runRecipe(recipe),
      { rootMargin: '300px' },
    );
    observer.observe(stage);
    return () => observer.disconnect();
  }, [recipe]);
  return <div ref={stageRef} className="stage" />;
}
