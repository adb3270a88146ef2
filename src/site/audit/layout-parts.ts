import { uniqueBy } from '../../core/lists';
import type { PlacedFinding } from '../../core/view/summary';

type Trace = (findings: PlacedFinding[]) => Promise<void>;

const mendedAt = ({ layout, recipe }: PlacedFinding): string | undefined =>
  recipe?.id ?? (layout?.template && `${layout.template.path}:${layout.template.line}`);

/** Traces a page's findings. One that stands for several faults of the layout becomes one for each place to mend. */
export async function tracedApart(findings: PlacedFinding[], trace: Trace): Promise<PlacedFinding[]> {
  const partsOf = (finding: PlacedFinding): PlacedFinding[] =>
    finding.layout?.parts?.map((part) => ({ ...finding, ...part })) ?? [finding];
  const parts = findings.map(partsOf);
  await trace(parts.flat());
  return findings.flatMap(({ message, isMinor }, i) => {
    const distinct = uniqueBy(parts[i], mendedAt);
    return distinct.length > 1 ? distinct : { ...distinct[0], message, isMinor };
  });
}
