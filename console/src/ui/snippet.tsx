import { ActionIcon, Box, Code } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";
import { IconCheck, IconCopy } from "@tabler/icons-react";
import { useRef } from "react";

export function Snippet({
  label,
  autoFocus,
  children,
}: {
  label: string;
  autoFocus?: boolean;
  children: string;
}) {
  const { copied, copy } = useClipboard();
  const code = useRef<HTMLElement>(null);
  const selectAndCopy = () => {
    // Plain HTTP has no clipboard, and then the text is at least ready for Ctrl+C.
    if (code.current) getSelection()?.selectAllChildren(code.current);
    copy(children);
  };
  return (
    <Box pos="relative">
      <Code
        ref={code}
        block
        p="sm"
        pr={48}
        style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}
      >
        {children}
      </Code>
      <ActionIcon
        variant="default"
        pos="absolute"
        top={8}
        right={8}
        onClick={selectAndCopy}
        autoFocus={autoFocus}
        aria-label={copied ? "Copied" : `Copy: ${label}`}
      >
        {copied ? <IconCheck size={16} /> : <IconCopy size={16} />}
      </ActionIcon>
    </Box>
  );
}
