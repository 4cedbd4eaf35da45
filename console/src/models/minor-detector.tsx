import { IconMoodKid } from "@tabler/icons-react";
import { useApi } from "@/api/hooks";
import { type DetectorFragment, MinorDetectionDocument } from "@/api/operations";
import { count, plural } from "@/ui/format";
import { Card, Facts } from "@/ui/layout";
import { Empty, Loaded } from "@/ui/states";
import { Ago, RateWithInterval } from "@/ui/values";

export function MinorDetector() {
  const query = useApi(MinorDetectionDocument, {}, { everyMs: 15_000 });
  return (
    <Card
      title="Minor detector"
      description="It learns from users whose age you know. Its error holds for the ages below."
    >
      <Loaded query={query} height={120}>
        {({ minorDetection: { detector, minorsNeeded, adultsNeeded } }) =>
          detector ? (
            <DetectorFacts {...detector} />
          ) : (
            <Empty
              icon={IconMoodKid}
              title={
                minorsNeeded + adultsNeeded > 0
                  ? `It needs ${plural(minorsNeeded, "more minor")} and ${plural(adultsNeeded, "more adult")}`
                  : "It has enough examples, and is due to train"
              }
              description="An example is a user with a known age and an enrolled touch model. Give ages with saveUser."
            />
          )
        }
      </Loaded>
    </Card>
  );
}

export function DetectorFacts(detector: DetectorFragment) {
  const { eer, eerLow, eerHigh, minors, minorAges, adults, adultAges, createdAt } = detector;
  const people = (number: number, ages: DetectorFragment["minorAges"]) =>
    `${count(number)}, ${ages ? `aged ${ages.youngest} to ${ages.oldest}` : "whose years are not known"}`;
  return (
    <Facts
      of={{
        EER: <RateWithInterval rate={{ value: eer, low: eerLow, high: eerHigh }} />,
        Minors: people(minors, minorAges),
        Adults: people(adults, adultAges),
        Trained: <Ago at={createdAt} />,
      }}
    />
  );
}
