import { Alert, Button, Group, Stack } from "@mantine/core";
import type { ReactNode } from "react";

/** A form's fields by name. */
export interface Fields {
  text(name: string): string;
  all<Value extends string>(name: string): Value[];
}

interface Props {
  submit: string;
  status: { isPending: boolean; error: Error | null };
  onSubmit(fields: Fields): unknown;
  /** The button fills the form's width. */
  wide?: boolean;
  disabled?: boolean;
  children?: ReactNode;
}

/** The server checks what is entered, and its message shows above the button. */
export function Form({ submit, status, onSubmit, wide, disabled, children }: Props) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSubmit({
          text: (name) => String(data.get(name) ?? ""),
          all: <Value extends string>(name: string) => data.getAll(name) as Value[],
        });
      }}
    >
      <Stack>
        {children}
        {status.error && <Alert color="red">{status.error.message}</Alert>}
        <Group grow={wide}>
          <Button type="submit" loading={status.isPending} disabled={disabled}>
            {submit}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
