import { globSync, readFileSync } from 'node:fs';

/** Every block of code in the README and the manual that is in one of `languages`, named as a file. */
export function extractExamples(...languages) {
  return ['README.md', ...globSync('docs/*.md').sort()].flatMap((page) =>
    Array.from(readFileSync(page, 'utf8').matchAll(/^```(\w+)\n(.*?)^```/gms), ([, language, code], i) => ({
      name: `${page.replace(/\W/g, '-')}-${i}.${language}`,
      language,
      code,
    })).filter(({ language }) => languages.includes(language)),
  );
}
