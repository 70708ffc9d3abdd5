export interface MountTarget {
  /** The element that the canvas fills. */
  readonly host: HTMLElement;
  /** The shadow root that was passed to `mount`, which may be closed. */
  readonly root?: ShadowRoot;
}

export function resolveMountTarget(target: Element | ShadowRoot | string): MountTarget {
  let node = target as Node | null;
  try {
    if (typeof target === 'string') node = document.querySelector(target);
  } catch {
    throw new SyntaxError(`mount() was given "${target}", which is not a CSS selector`);
  }
  // `instanceof` would reject the nodes of another window.
  const root = node?.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? (node as ShadowRoot) : undefined;
  const element = (root ? root.host : node) as HTMLElement | null;
  if (!element?.style) {
    throw new TypeError(
      typeof target === 'string'
        ? `mount() found no element for "${target}"`
        : `mount() needs an element or a selector, not ${target}`,
    );
  }
  if (element.matches('canvas,img,video,iframe,input,textarea,select,svg')) {
    throw new TypeError(
      `mount() adds a canvas to its host, and <${element.localName}> cannot show one; pass its parent`,
    );
  }
  const { body, documentElement } = element.ownerDocument;
  return { host: element === documentElement ? body : element, root };
}
