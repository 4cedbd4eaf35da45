import { TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { setParams, useParam } from "./url-state";

/** Keeps what is typed in the address, under `param`. */
export function SearchInput({ param, label }: { param: string; label: string }) {
  const search = useDebouncedCallback((text: string) => setParams({ [param]: text.trim() }), 250);
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={256}
      w={250}
      leftSection={<IconSearch size={16} />}
      defaultValue={useParam(param)}
      onChange={({ currentTarget }) => search(currentTarget.value)}
    />
  );
}
