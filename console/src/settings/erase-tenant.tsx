import { Button, Text, TextInput } from "@mantine/core";
import { useSubmit } from "@/api/hooks";
import { EraseTenantDocument } from "@/api/operations";
import { useWorkplace } from "@/shell/tenant-context";
import { openDialog } from "@/ui/dialogs";
import { Form } from "@/ui/form";
import { Card } from "@/ui/layout";

export function EraseTenant() {
  return (
    <Card
      title="Erase this tenant"
      description="All its users, models, keys and its audit log go, for good."
    >
      <Button
        color="red"
        variant="light"
        onClick={() => openDialog("Erase this tenant?", <Confirmation />)}
      >
        Erase tenant
      </Button>
    </Card>
  );
}

function Confirmation() {
  const { id, name } = useWorkplace().tenant;
  const erase = useSubmit(EraseTenantDocument, "The tenant is erased.");
  return (
    <Form
      submit="Erase for good"
      status={erase}
      onSubmit={({ text }) => erase.mutate({ id, name: text("name") })}
    >
      <Text>
        This cannot be undone. To go on, type <b>{name}</b>.
      </Text>
      <TextInput name="name" label="The tenant's name" autoComplete="off" required data-autofocus />
    </Form>
  );
}
