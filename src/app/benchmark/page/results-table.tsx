import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { downloadFile } from '../../ui/download.ts';
import { FILE_FORMATS } from '../file-formats.ts';
import { createTable, TABLE_LEGEND } from '../report.ts';
import type { BenchmarkResults } from '../results.ts';
import { Section } from './section.tsx';

export function ResultsTable({ results }: { readonly results: BenchmarkResults }): ReactElement {
  const { headings, rows } = createTable(results);
  const actions = Object.entries(FILE_FORMATS).map(([name, { extension, serialize }]) => (
    <button
      key={name}
      type="button"
      className="button"
      aria-label={`Save ${name}`}
      onClick={() => downloadFile(`glowfield-benchmark.${extension}`, serialize(results))}
    >
      <Download aria-hidden /> {name}
    </button>
  ));
  return (
    <Section title="All results" description={TABLE_LEGEND} actions={actions}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scroll container must be reachable by keyboard */}
      <div className="card table-scroller" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {headings.map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([scene, ...cells]) => (
              <tr key={`${scene} ${cells[0]}`}>
                <th scope="row">{scene}</th>
                {cells.map((text, index) => (
                  <td key={headings[index + 1]}>{text}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}
