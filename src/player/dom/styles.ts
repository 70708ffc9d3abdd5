/** Sets semicolon-separated `declarations` as `!important`, so that page rules for `div` or `*` cannot override them. */
export function setImportantStyle({ style }: HTMLElement, declarations: string): void {
  for (const declaration of declarations.split(';')) {
    const [name, value] = declaration.split(':');
    style.setProperty(name, value, 'important');
  }
}

/** Sets an inline property of a page's element. The returned function reverts it, unless the page has changed it. */
export function overrideStyle(element: HTMLElement, name: string, value: string): () => void {
  const { style } = element;
  const original = [style.getPropertyValue(name), style.getPropertyPriority(name)] as const;
  style.setProperty(name, value, 'important');
  return () => {
    if (style.getPropertyValue(name) === value) style.setProperty(name, ...original);
    if (element.getAttribute('style') === '') element.removeAttribute('style');
  };
}

/** Replaces the adopted style sheets of `root`. A sheet belongs to one document, so a moved host needs a new one. */
export function setShadowStyle(root: ShadowRoot, css: string): void {
  const view = root.ownerDocument.defaultView;
  if (!view) return;
  const sheet = new view.CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [sheet];
}
