import { Button } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { type Page, showFailure } from "@/api/hooks";

type ReadPage<Row> = (after: string | null) => Promise<Page<Row>>;

export async function readAll<Row>(readPage: ReadPage<Row>): Promise<Row[]> {
  const rows: Row[] = [];
  let page: Page<Row> | undefined;
  do {
    page = await readPage(page?.pageInfo.endCursor ?? null);
    rows.push(...page.nodes);
  } while (page.pageInfo.hasNextPage);
  return rows;
}

export function DownloadButton(props: {
  label: string;
  fileName: string;
  read(): Promise<string[]>;
}) {
  const { mutate, isPending } = useMutation({
    mutationFn: props.read,
    onSuccess(parts) {
      const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: props.fileName }).click();
      URL.revokeObjectURL(href);
    },
    onError: showFailure,
  });
  return (
    <Button
      variant="default"
      leftSection={<IconDownload size={16} />}
      loading={isPending}
      onClick={() => mutate()}
    >
      {props.label}
    </Button>
  );
}

interface ExportProps<Row> {
  fileName: string;
  readPage: ReadPage<Row>;
  columns: Record<string, (row: Row) => string | number | null | undefined>;
}

/** Saves every page of a list as CSV. */
export function ExportButton<Row>({ fileName, readPage, columns }: ExportProps<Row>) {
  const read = async () => {
    const records = (await readAll(readPage)).map((row) =>
      Object.values(columns).map((cell) => cell(row)),
    );
    const { stringify } = await import("csv-stringify/browser/esm/sync");
    // Quoted, or a spreadsheet that splits at semicolons would find a formula inside a cell.
    const options = { bom: true, escape_formulas: true, quoted_string: true };
    return [stringify([Object.keys(columns), ...records], options)];
  };
  return <DownloadButton label="Export CSV" fileName={fileName} read={read} />;
}
