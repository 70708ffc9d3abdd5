const FOCUSABLE_SELECTOR = 'button, input:not([type=hidden], [tabindex="-1"]), [tabindex="0"]';

/** Whenever the focused element in `container` is removed, focuses a control in its nearest remaining ancestor. */
export function enableFocusRecovery(container: HTMLElement): void {
  let focusPath: HTMLElement[] = [];
  container.addEventListener('focusin', (event) => {
    focusPath = event.composedPath() as HTMLElement[];
  });
  new MutationObserver(() => {
    if (focusPath[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const ancestor = focusPath.find((element) => element.isConnected && element.querySelector(FOCUSABLE_SELECTOR));
    ancestor?.querySelector<HTMLElement>(FOCUSABLE_SELECTOR)?.focus({ preventScroll: true });
  }).observe(container, { childList: true, subtree: true });
}
