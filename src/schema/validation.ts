/**
 * Resolves a value that only a page can interpret: a colour such as `var(--brand)`, or an element shape's selector.
 * Returning it unchanged defers it. Without a resolver, such a value is an error.
 */
export type CssColorResolver = (value: string, path: string, kind?: 'selector') => string;

/** The type information that the editor, the element's attributes and the manual need. */
export type ParamMetadata =
  | { readonly kind: 'number' | 'integer'; readonly min: number; readonly max: number }
  | { readonly kind: 'choice'; readonly names: readonly string[] }
  | { readonly kind: 'list'; readonly item?: ParamMetadata }
  | { readonly kind: 'flag' | 'color' | 'palette' };

/** The single declaration of a parameter: its type, default, validation and editor control. */
export interface ParamSchema<Value, Input = Value> {
  /** A description of the valid values that completes "must be …". */
  readonly expected: string;
  /** Omitted for structured data. */
  readonly metadata?: ParamMetadata;
  /**
   * Returns the frozen value to store, or throws. `siblings` holds the parameters declared before this one. A track is
   * stored unchanged but typed as its value, since effects receive only evaluated parameters.
   */
  validate(input: unknown, path: string, resolveColor?: CssColorResolver, siblings?: Record<string, unknown>): Value;
  /** Type-only marker for the accepted input type; never set. */
  readonly input?: [Input];
}

export type ObjectSchema = Record<string, ParamSchema<unknown>>;

export type Values<Schema extends ObjectSchema> = {
  readonly [Name in keyof Schema]: ReturnType<Schema[Name]['validate']>;
};

export type InputOf<Schema extends ParamSchema<unknown>> = NonNullable<Schema['input']>[0];

export type Inputs<Schema extends ObjectSchema> = {
  readonly [Name in keyof Schema as undefined extends InputOf<Schema[Name]> ? never : Name]: InputOf<Schema[Name]>;
} & {
  readonly [Name in keyof Schema as undefined extends InputOf<Schema[Name]> ? Name : never]?: InputOf<Schema[Name]>;
};

function describeValue(input: unknown): string {
  if (typeof input === 'string') return JSON.stringify(input.length > 60 ? `${input.slice(0, 60)}…` : input);
  if (Array.isArray(input)) return `a list of ${input.length}`;
  if (typeof input === 'function') return 'a function';
  return isRecord(input) ? 'an object' : String(input);
}

export function isRecord(input: unknown): input is Record<string, unknown> {
  return typeof input === 'object' && input !== null && !Array.isArray(input);
}

export function throwValidationError(path: string, expected: string, input: unknown): never {
  throw new TypeError(`${path} must be ${expected}, not ${describeValue(input)}`);
}

/** Validates every field of `input` and fills in defaults. A field identical to that of `previous` is already valid. */
export function validateObject<Schema extends ObjectSchema>(
  schema: Schema,
  input: unknown,
  path: string,
  resolveColor?: CssColorResolver,
  previous?: Readonly<Record<string, unknown>>,
): Values<Schema> {
  if (!isRecord(input)) throwValidationError(path, 'an object of parameters', input);
  for (const name in input) {
    if (!Object.hasOwn(schema, name)) {
      throw new TypeError(`${path} has no parameter ${describeValue(name)}; it has ${Object.keys(schema).join(', ')}`);
    }
  }
  const values: Record<string, unknown> = {};
  for (const name in schema) {
    const isUnchanged = previous && input[name] === previous[name] && name in previous;
    const value = isUnchanged
      ? input[name]
      : schema[name].validate(input[name], `${path}.${name}`, resolveColor, values);
    if (value !== undefined) values[name] = value;
  }
  return Object.freeze(values) as Values<Schema>;
}
