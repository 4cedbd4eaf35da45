import type { TenantTransaction } from "../database/tenant-transaction.js";
import { chooseAgeExamples, examplesNeeded } from "./age-examples.js";
import { MinorDetectorRow } from "./minor-detector.entity.js";
import type { MinorDetection } from "./minors.types.js";

export async function describeDetection(tx: TenantTransaction): Promise<MinorDetection> {
  const active = await tx.manager.findOneBy(MinorDetectorRow, { status: "ACTIVE" });
  if (!active?.measures) return { detector: null, ...examplesNeeded(await chooseAgeExamples(tx)) };
  const { eerInterval, minorAges, adultAges, ...counts } = active.measures;
  const rangeOf = (ages: [number, number] | null) => ages && { youngest: ages[0], oldest: ages[1] };
  const [eerLow, eerHigh] = eerInterval;
  const ages = { minorAges: rangeOf(minorAges), adultAges: rangeOf(adultAges) };
  return {
    detector: { ...counts, eerLow, eerHigh, ...ages, createdAt: active.createdAt },
    minorsNeeded: 0,
    adultsNeeded: 0,
  };
}
