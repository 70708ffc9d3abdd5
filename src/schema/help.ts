/** Presentation metadata for one parameter. Only the site and the manual's generator load values of this type. */
export interface ParamHelp {
  readonly label: string;
  /** Markdown, on one line. */
  readonly description: string;
  /** The parameter has an effect only if each named sibling has one of the listed values. */
  readonly appliesWhen?: Readonly<Record<string, readonly string[]>>;
  /** The range of a slider, where the valid range is too wide to be usable. */
  readonly sliderRange?: readonly [min: number, max: number];
}

export type ObjectHelp<Params = Record<string, unknown>> = { readonly [Name in keyof Params]: ParamHelp };

/** Whether a parameter with `help` has an effect, given the values of its siblings. */
export function isParamApplicable({ appliesWhen = {} }: ParamHelp, siblings: Record<string, unknown>): boolean {
  return Object.entries(appliesWhen).every(([name, values]) => values.includes(siblings[name] as string));
}
