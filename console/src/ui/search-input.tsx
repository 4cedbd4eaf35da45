import { TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { useEffect, useRef, useState } from "react";
import { setParams, useParam } from "./url-state";

/** Keeps what is typed in the address, under `param`. */
export function SearchInput({ param, label }: { param: string; label: string }) {
  const inAddress = useParam(param);
  const [text, setText] = useState(inAddress);
  const input = useRef<HTMLInputElement>(null);
  // A link or the back button has changed the address. While typing, the address follows instead.
  useEffect(() => {
    if (document.activeElement !== input.current) setText(inAddress);
  }, [inAddress]);
  const search = useDebouncedCallback((typed: string) => setParams({ [param]: typed.trim() }), 250);
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={256}
      w={250}
      leftSection={<IconSearch size={16} />}
      ref={input}
      value={text}
      onChange={({ currentTarget }) => {
        setText(currentTarget.value);
        search(currentTarget.value);
      }}
    />
  );
}
