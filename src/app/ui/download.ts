const OBJECT_URL_LIFETIME_MS = 60_000;

/** Starts a browser download of `content` named `fileName`. */
export function downloadFile(fileName: string, content: Blob | string): void {
  const href = URL.createObjectURL(typeof content === 'string' ? new Blob([content]) : content);
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_LIFETIME_MS);
}
