import { SimpleGrid, Text } from "@mantine/core";
import { useApi } from "@/api/hooks";
import { AgeEvidenceDocument, type UserQuery, type WhyAgeUnknown } from "@/api/operations";
import { DetectorFacts } from "@/models/minor-detector";
import { Absent, AgeBadge } from "@/ui/badges";
import { percent, words } from "@/ui/format";
import { Card, Facts } from "@/ui/layout";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/values";

const WHY_UNKNOWN: Record<WhyAgeUnknown, string> = {
  NO_DETECTOR: "The tenant has no minor detector yet.",
  TOO_FEW_STROKES: "No session had enough strokes.",
  UNDECIDED: "The strokes speak for neither side.",
  UNFAMILIAR_INPUT: "The strokes are unlike any that the detector learned from.",
};

export function AgeEvidence({ user }: { user: NonNullable<UserQuery["user"]> }) {
  const query = useApi(AgeEvidenceDocument, { id: user.id });
  const known = user.age ?? (user.ageGroup && words(user.ageGroup));
  return (
    <Loaded query={query}>
      {(data) => {
        const estimate = data.user?.ageEstimate;
        if (!estimate) return null;
        const { flag, confidence, whyUnknown, minorSessions, adultSessions, detector } = estimate;
        return (
          <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
            <Card
              title="Minor flag"
              description="From how they touch. It is advice, never proof of age."
            >
              <Facts
                of={{
                  Flag: <AgeBadge flag={flag} />,
                  Why: whyUnknown ? WHY_UNKNOWN[whyUnknown] : undefined,
                  Sessions: `${minorSessions} like a minor's, ${adultSessions} like an adult's`,
                  Agreement: confidence === null ? undefined : percent(confidence, 0),
                  "Known age": known ?? <Absent>Not given</Absent>,
                }}
              />
            </Card>
            <Card
              title="The detector behind it"
              description="Measured on people whom it has not seen."
            >
              {detector ? (
                <DetectorFacts {...detector} />
              ) : (
                <Text>
                  There is none yet. <TextLink href="/models">See what it needs</TextLink>.
                </Text>
              )}
            </Card>
          </SimpleGrid>
        );
      }}
    </Loaded>
  );
}
