import { Box, QRCode } from "@mantine/core";

/** Dark on light in both color schemes, which is all that some scanners read. */
export function Scannable({ value, label }: { value: string; label: string }) {
  return (
    <Box bg="white" p="md" bdrs="md" w="fit-content" role="img" aria-label={label}>
      <QRCode
        value={value}
        size={224}
        color="black"
        errorCorrectionLevel="L"
        margin={0}
        aria-hidden
      />
    </Box>
  );
}
