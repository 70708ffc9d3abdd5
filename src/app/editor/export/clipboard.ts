import { showNotification } from '../../viewer/model/notifications.ts';

/** Copies `text`, which `description` names. If the user activation has expired meanwhile, it offers a button. */
export async function copyText(description: string, text: string): Promise<void> {
  if (!navigator.clipboard) throw new Error('The clipboard is available only to a page that is served over HTTPS');
  async function writeToClipboard(): Promise<void> {
    await navigator.clipboard.writeText(text);
    showNotification(`Copied ${description}`);
  }
  await writeToClipboard().catch(() =>
    showNotification(`Ready to copy ${description}`, { label: 'Copy', run: writeToClipboard }),
  );
}
