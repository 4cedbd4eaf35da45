import { Button, Checkbox, TextInput } from "@mantine/core";
import { IconWebhook } from "@tabler/icons-react";
import { useAction, usePages, useSubmit } from "@/api/hooks";
import {
  CreateWebhookEndpointDocument,
  DeleteWebhookEndpointDocument,
  RotateWebhookSecretDocument,
  SetWebhookActiveDocument,
  WebhookEndpointsDocument,
} from "@/api/operations";
import { StatusBadge } from "@/ui/badges";
import { DataTable, RowButton } from "@/ui/data-table";
import { confirm, openDialog, revealOnce } from "@/ui/dialogs";
import { Form } from "@/ui/form";
import { plural, relative, words } from "@/ui/format";
import { Card } from "@/ui/layout";
import { setParams, useParam } from "@/ui/url-state";
import { Name, Problem } from "@/ui/values";
import { Deliveries } from "./deliveries";

const reveal = (secret: string) =>
  revealOnce(
    "The signing secret",
    secret,
    "Your receiver checks each delivery with it, by any Standard Webhooks library.",
  );

export function Webhooks() {
  const query = usePages(WebhookEndpointsDocument, {}, (data) => data.webhookEndpoints, {
    everyMs: 10_000,
  });
  const setActive = useAction(SetWebhookActiveDocument);
  const rotate = useAction(RotateWebhookSecretDocument);
  const remove = useAction(DeleteWebhookEndpointDocument, "The endpoint is deleted.");
  const wanted = useParam("endpoint");
  const shown = query.data?.find(({ id }) => id === wanted) ?? query.data?.[0];
  const askToRotate = (id: string) =>
    confirm(
      "Rotate secret",
      "For 24 hours each delivery is signed with both the old secret and the new.",
      () => rotate.run({ id }).then((data) => data && reveal(data.rotateWebhookSecret.secret)),
      "indigo",
    );
  const askToDelete = (id: string) =>
    confirm("Delete endpoint", "Its log and any waiting deliveries go with it.", () =>
      remove.run({ id }),
    );
  return (
    <>
      <Card
        flush
        title="Endpoints"
        description="Stillme posts events to each, and tries again when one fails."
        actions={
          <Button onClick={() => openDialog("New endpoint", <NewEndpoint />)}>New endpoint</Button>
        }
      >
        <DataTable
          label="Endpoints"
          query={query}
          keyOf={({ id }) => id}
          columns={[
            { title: "URL", cell: ({ url }) => <Name>{url}</Name> },
            {
              title: "Status",
              cell: ({ status, failingSince }) => (
                <>
                  <StatusBadge value={status} colors={{ ACTIVE: "green", GIVEN_UP: "red" }} />
                  <Problem>{failingSince && `It began to fail ${relative(failingSince)}.`}</Problem>
                </>
              ),
            },
            {
              title: "Events",
              cell({ eventTypes: types }) {
                if (!types) return "All";
                return types.length > 2
                  ? plural(types.length, "type")
                  : types.map(words).join(", ");
              },
            },
            {
              title: "Actions",
              actions: true,
              cell: ({ id, status }) => (
                <>
                  {id !== shown?.id && (
                    <RowButton onClick={() => setParams({ endpoint: id })}>Show log</RowButton>
                  )}
                  <RowButton onClick={() => setActive.run({ id, active: status !== "ACTIVE" })}>
                    {status === "ACTIVE" ? "Pause" : "Resume"}
                  </RowButton>
                  <RowButton onClick={() => askToRotate(id)}>Rotate secret</RowButton>
                  <RowButton onClick={() => askToDelete(id)}>Delete</RowButton>
                </>
              ),
            },
          ]}
          empty={{
            icon: IconWebhook,
            title: "No endpoints",
            description: "Add one to have locks pushed to a backend that holds no socket open.",
          }}
        />
      </Card>
      {shown && <Deliveries id={shown.id} url={shown.url} />}
    </>
  );
}

function NewEndpoint() {
  const create = useSubmit(CreateWebhookEndpointDocument);
  return (
    <Form
      submit="Add endpoint"
      status={create}
      onSubmit={({ text }) =>
        create.mutate(
          {
            input: {
              url: text("url").trim(),
              eventTypes: text("statesOnly") ? ["STATE_CHANGED"] : null,
            },
          },
          { onSuccess: (data) => reveal(data.createWebhookEndpoint.secret) },
        )
      }
    >
      <TextInput
        name="url"
        type="url"
        label="URL"
        placeholder="https://bank.example/stillme"
        required
        data-autofocus
      />
      <Checkbox name="statesOnly" label="Send only changes of a session's state" />
    </Form>
  );
}
