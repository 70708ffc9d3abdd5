/** A `JSON.stringify` replacer. Nine significant digits round-trip a float32 at half the length of its exact value. */
export function replaceTypedArrays(_name: string, value: unknown): unknown {
  return value instanceof Float32Array ? Array.from(value, (item) => Number(item.toPrecision(9))) : value;
}

/** Indented JSON. An array or object of primitives takes one line, unless it is a layer. */
export function formatJson(input: unknown, indent = ''): string {
  const value = replaceTypedArrays('', input);
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const isArray = Array.isArray(value);
  const innerIndent = `${indent}  `;
  const members = Object.entries(value).map(
    ([name, member]) => (isArray ? '' : `"${name}": `) + formatJson(member, innerIndent),
  );
  const isInline = Object.values(value).every((member) => typeof member !== 'object') && !('effect' in value);
  if (isInline) return isArray ? `[${members.join(', ')}]` : `{ ${members.join(', ')} }`;
  return `${isArray ? '[' : '{'}\n${innerIndent}${members.join(`,\n${innerIndent}`)}\n${indent}${isArray ? ']' : '}'}`;
}

/** Parses a scene file's text. A syntax error names its line. */
export function parseJson(text: string): unknown {
  if (!text.trim()) throw new SyntaxError('The scene file is empty');
  try {
    // Replacing the byte order mark with a space keeps the positions in an error message correct.
    return JSON.parse(text.replace(/^\ufeff/, ' '));
  } catch (cause) {
    const { message } = cause as Error;
    // For an unexpected token, V8 reports no line, only the ten characters on either side.
    const excerpt = /, \.\.\."(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(message)?.[1];
    const line = excerpt ? ` (line ${text.slice(0, text.indexOf(excerpt) + 10).split('\n').length})` : '';
    throw new SyntaxError(`The scene is not valid JSON: ${message.replace(/\s+/g, ' ')}${line}`, { cause });
  }
}
