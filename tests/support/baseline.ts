import { resolve } from 'node:path';
import compatData from '@mdn/browser-compat-data' with { type: 'json' };
import { SyntaxKind } from 'typescript/ast';
import { API } from 'typescript/sync';

/** The oldest supported version of each browser. */
const BASELINE = { safari: 16.4, safari_ios: 16.4, chrome: 111, firefox: 114 };

const { api, css, javascript } = compatData;

/** The baseline browsers that lack `feature`, an entry of the compatibility data. */
function findUnsupportedBrowsers(feature) {
  const isSupported = ([browser, version]) =>
    [feature.__compat.support[browser]].flat().some((statement) => {
      const [added, removed] = [statement.version_added, statement.version_removed].map((text) =>
        Number.parseFloat(String(text).replace('≤', '')),
      );
      const hasStandardName = !statement.prefix && !statement.alternative_name;
      return added <= version && !(removed <= version) && hasStandardName && !statement.flags;
    });
  return Object.entries(BASELINE).flatMap((entry) => (isSupported(entry) ? [] : [entry[0]]));
}

/** Finds the entry for a member of a TypeScript library interface, or for a global if `owner` is omitted. */
function findFeature(name, owner) {
  if (!owner) return javascript.builtins[name] ?? api[name] ?? api.Window[name];
  const objectName = owner.replace(/^Readonly|Constructor$|^IteratorObject$/, (match) =>
    match === 'IteratorObject' ? 'Iterator' : '',
  );
  const typedArray = /\d(?:Clamped)?Array$/.test(objectName) ? javascript.builtins.TypedArray : undefined;
  const [builtIn, webApi] = [javascript.builtins[objectName], api[objectName]];
  const eventName = name.replace(/^on(.*)/, '$1_event');
  return [builtIn?.[name], typedArray?.[name], webApi?.[name], webApi?.[`${name}_static`], webApi?.[eventName]].find(
    (feature) => feature?.__compat,
  );
}

function isLibrarySymbol(symbol) {
  return !!symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path));
}

/** The names of `type` and its base types, since the data lists a mixin's members under the interfaces that use it. */
function getTypeNames(checker, type) {
  if (type.isUnionType() || type.isIntersectionType())
    return type.getTypes().flatMap((part) => getTypeNames(checker, part));
  const symbol = type.getSymbol();
  if (!symbol) return [];
  const declared = checker.getDeclaredTypeOfSymbol(symbol);
  const bases = declared.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
  return [symbol.name, ...bases.flatMap((base) => getTypeNames(checker, base))];
}

/** The value references of a file: `[nameNode]` for a plain identifier, `[nameNode, receiverNode]` for a member. */
function collectReferences(node, references = []) {
  const { kind } = node;
  if ((kind >= SyntaxKind.FirstTypeNode && kind <= SyntaxKind.LastTypeNode) || kind === SyntaxKind.InterfaceDeclaration)
    return references;
  if (kind === SyntaxKind.PropertyAccessExpression) {
    references.push([node.name, node.expression]);
    return collectReferences(node.expression, references);
  }
  if (kind === SyntaxKind.BindingElement && node.parent.kind === SyntaxKind.ObjectBindingPattern)
    references.push([node.propertyName ?? node.name, node.parent]);
  if (kind === SyntaxKind.Identifier) references.push([node]);
  node.forEachChild((child) => void collectReferences(child, references));
  return references;
}

function findScriptViolations(checker, sourceFile) {
  const references = collectReferences(sourceFile).filter(([name]) => name.kind === SyntaxKind.Identifier);
  const symbols = checker.getSymbolAtLocation(references.map(([name]) => name));
  return references.flatMap(([{ text, parent }, receiver], index) => {
    const isDestructured = receiver?.kind === SyntaxKind.ObjectBindingPattern;
    if (!isDestructured && !isLibrarySymbol(symbols[index])) return [];
    let owners = [undefined];
    let isGlobal = !receiver && parent.kind !== SyntaxKind.PropertyAssignment;
    if (receiver) {
      const type = checker.getApparentType(checker.getNonNullableType(checker.getTypeAtLocation(receiver)));
      if (isDestructured && !isLibrarySymbol(checker.getPropertyOfType(type, text))) return [];
      isGlobal = /^(?:globalThis|window|self)$/.test(receiver.text);
      // The static side of a DOM interface has an anonymous type, so the receiver's own name is tried too.
      if (!isGlobal) owners = [...getTypeNames(checker, type), receiver.text].filter(Boolean);
    } else if (!isGlobal) return [];
    const owner = owners.find((candidate) => findFeature(text, candidate));
    const feature = (isGlobal || owner) && findFeature(text, owner);
    const browsers = feature ? findUnsupportedBrowsers(feature) : [];
    return browsers.length > 0 ? [{ feature: owner ? `${owner}.${text}` : text, browsers }] : [];
  });
}

/** Uses the type checker to find the platform APIs outside the baseline that `files` of a project use. */
export function findUnsupportedApis(configPath, files) {
  const compiler = new API({ cwd: process.cwd() });
  try {
    const [{ program, checker }] = compiler.createSnapshot({ openProjects: [resolve(configPath)] }).getProjects();
    return files.flatMap((file) =>
      findScriptViolations(checker, program.getSourceFile(resolve(file))).map((violation) => ({ file, ...violation })),
    );
  } finally {
    compiler.close();
  }
}

/** Finds the properties, pseudo-classes, at-rules and functions outside the baseline that a style sheet uses. */
export function findUnsupportedCss(text) {
  const patterns = [
    [/[{;]\s*([a-z-]+)\s*:(?=[^{}]*[;}])/g, css.properties],
    [/:([a-z-]+)(?=[^{};]*\{)/g, css.selectors],
    [/@([a-z-]+)/g, css['at-rules']],
    [/([a-z-]+)\(/g, { ...css.types, ...css.types.color }],
  ];
  const source = text.replace(/\/\*.*?\*\//gs, '');
  return patterns.flatMap(([pattern, features]) =>
    [...source.matchAll(pattern)].flatMap(([, name]) => {
      const browsers = features[name]?.__compat ? findUnsupportedBrowsers(features[name]) : [];
      return browsers.length > 0 ? [{ feature: name, browsers }] : [];
    }),
  );
}
