/** Converts a camelCase identifier to sentence case: `lavaLamp` becomes "Lava lamp", and `asciiFire` "ASCII fire". */
export function toSentenceCase(identifier: string): string {
  const words = identifier.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return (identifier.charAt(0).toUpperCase() + words).replace(/\bascii\b/i, 'ASCII');
}
