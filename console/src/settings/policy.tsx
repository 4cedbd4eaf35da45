import {
  Alert,
  Checkbox,
  Fieldset,
  Group,
  NativeSelect,
  NumberInput,
  Radio,
  SimpleGrid,
  Stack,
  Switch,
  Textarea,
} from "@mantine/core";
import { useApi, useSubmit } from "@/api/hooks";
import {
  type ChallengeMethod,
  type Mode,
  PolicyDocument,
  type PolicyInput,
  type PolicyQuery,
  UpdatePolicyDocument,
} from "@/api/operations";
import { useWorkplace } from "@/shell/tenant-context";
import { type Fields, Form } from "@/ui/form";
import { words } from "@/ui/format";
import { Card } from "@/ui/layout";
import { Loaded } from "@/ui/states";
import { EraseTenant } from "./erase-tenant";

const METHODS: ChallengeMethod[] = ["PASSWORD", "PASSKEY", "OTHER_DEVICE", "OTHER"];

export function Policy() {
  const { isAdmin, account } = useWorkplace();
  const query = useApi(PolicyDocument, {});
  const update = useSubmit(UpdatePolicyDocument, "The policy holds from the next batch on.");
  return (
    <>
      <Loaded query={query} height={480}>
        {(data) => (
          <Form
            submit="Save policy"
            status={update}
            disabled={!isAdmin}
            onSubmit={(fields) => update.mutate({ input: policyOf(fields) })}
          >
            {!isAdmin && <Alert color="gray">Only admins can change the policy.</Alert>}
            {/* Keyed, so that the fields show what the server has, after anyone's change. */}
            <Fieldset key={JSON.stringify(data)} variant="unstyled" disabled={!isAdmin} miw={0}>
              <PolicyFields {...data} />
            </Fieldset>
          </Form>
        )}
      </Loaded>
      {account.isOperator && <EraseTenant />}
    </>
  );
}

function policyOf({ text, all }: Fields): PolicyInput {
  return {
    mode: text("mode") as Mode,
    challengeRate: Number(text("challengePercent")) / 100,
    trustedMethods: all("trustedMethods"),
    family: text("family"),
    shadowFamilies: all("shadowFamilies"),
    triTraining: text("triTraining") !== "",
    allowedOrigins: text("allowedOrigins")
      .split(/[\s,]+/)
      .filter(Boolean),
    onDeviceScoring: text("onDeviceScoring") !== "",
    batchRetentionMinutes: Number(text("batchRetentionMinutes")),
    scoreRetentionDays: Number(text("scoreRetentionDays")),
  };
}

function Choices(props: {
  name: string;
  label: string;
  description: string;
  chosen: string[];
  of: [string, string][];
}) {
  return (
    <Checkbox.Group label={props.label} description={props.description} defaultValue={props.chosen}>
      <Group mt="xs">
        {props.of.map(([value, label]) => (
          <Checkbox key={value} name={props.name} value={value} label={label} />
        ))}
      </Group>
    </Checkbox.Group>
  );
}

function PolicyFields({ tenant: { policy }, modelFamilies }: PolicyQuery) {
  const number = { required: true, hideControls: true, allowNegative: false };
  return (
    <SimpleGrid cols={{ base: 1, lg: 2 }} spacing="lg">
      <Card title="Deciding">
        <Stack>
          <Radio.Group name="mode" label="Mode" defaultValue={policy.mode}>
            <Stack gap="xs" mt="xs">
              <Radio
                value="ENFORCE"
                label="Enforce"
                description="The app is told of each challenge and lock."
              />
              <Radio
                value="MONITOR"
                label="Monitor"
                description="They show only here, so no user is ever asked."
              />
            </Stack>
          </Radio.Group>
          <NumberInput
            {...number}
            name="challengePercent"
            label="Owners' sessions that may draw a challenge, in percent"
            description="From 0.01 to 50. More catches a thief sooner."
            min={0.01}
            max={50}
            defaultValue={Number((100 * policy.challengeRate).toPrecision(10))}
          />
          <Choices
            name="trustedMethods"
            label="Trusted challenges"
            description="Passing one lets a profile learn, and lifts an analyst's lock."
            chosen={policy.trustedMethods}
            of={METHODS.map((method) => [method, words(method)])}
          />
        </Stack>
      </Card>
      <Card title="Models">
        <Stack>
          <NativeSelect
            name="family"
            label="The family that decides"
            description="standard has the lowest error in our tests, and stands in where another has no model."
            data={modelFamilies}
            defaultValue={policy.family}
          />
          <Choices
            name="shadowFamilies"
            label="Families in shadow"
            description="They train and score beside it, and raise no event."
            chosen={policy.shadowFamilies}
            of={modelFamilies.filter((name) => name !== "standard").map((name) => [name, name])}
          />
          <Switch
            name="triTraining"
            label="Clean enrollment data by tri-training"
            description="Drops what looks like someone else's before a model trains."
            defaultChecked={policy.triTraining}
          />
        </Stack>
      </Card>
      <Card title="Apps">
        <Stack>
          <Textarea
            name="allowedOrigins"
            label="Web origins that may send samples"
            description="One on each line."
            placeholder="https://bank.example"
            rows={3}
            defaultValue={policy.allowedOrigins.join("\n")}
          />
          <Switch
            name="onDeviceScoring"
            label="Let a device download its model"
            description="It can then decide while it is offline."
            defaultChecked={policy.onDeviceScoring}
          />
        </Stack>
      </Card>
      <Card
        title="Retention"
        description="After these times they are deleted. A profile's vouched samples stay."
      >
        <Stack>
          <NumberInput
            {...number}
            allowDecimal={false}
            name="batchRetentionMinutes"
            label="Raw samples, in minutes"
            defaultValue={policy.batchRetentionMinutes}
          />
          <NumberInput
            {...number}
            allowDecimal={false}
            name="scoreRetentionDays"
            label="Risk scores, in days"
            defaultValue={policy.scoreRetentionDays}
          />
        </Stack>
      </Card>
    </SimpleGrid>
  );
}
