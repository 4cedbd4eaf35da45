import { Button, Center, Group, Table, UnstyledButton, VisuallyHidden } from "@mantine/core";
import { IconArrowDown, IconArrowUp, IconSelector } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { Loading } from "@/api/hooks";
import { Empty, type EmptyProps, Loaded } from "./states";

export interface Column<Row> {
  title: string;
  cell(row: Row): ReactNode;
  /** For buttons: right-aligned, under a title that only screen readers get. */
  actions?: boolean;
  sort?: { direction: "ascending" | "descending" | undefined; toggle(): void };
}

interface Props<Row> {
  label: string;
  query: Loading<Row[]>;
  keyOf(row: NoInfer<Row>): string;
  columns: Column<NoInfer<Row>>[];
  empty: EmptyProps;
}

/** The one table: loading, failed, empty or filled, with further pages on request. */
export function DataTable<Row>({ label, query, keyOf, columns, empty }: Props<Row>) {
  const table = (rows: Row[]) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section className="table-frame" tabIndex={0} aria-label={`${label}, as a table`}>
      <Table verticalSpacing={10} highlightOnHover>
        <Table.Thead>
          <Table.Tr>
            {columns.map((column) => (
              <Table.Th key={column.title} aria-sort={column.sort?.direction}>
                <ColumnTitle {...column} />
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr key={keyOf(row)}>
              {columns.map(({ title, cell, actions }) => (
                <Table.Td key={title} py={actions ? 0 : undefined}>
                  {actions ? (
                    <Group gap="xs" justify="flex-end" wrap="nowrap">
                      {cell(row)}
                    </Group>
                  ) : (
                    cell(row)
                  )}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </section>
  );
  return (
    <>
      <Loaded query={query}>
        {(rows) => (rows.length > 0 ? table(rows) : <Empty {...empty} />)}
      </Loaded>
      <ShowMore query={query} />
    </>
  );
}

export function ShowMore({
  query,
  label = "Show more",
}: {
  query: Loading<unknown>;
  label?: string;
}) {
  if (!query.hasNextPage) return null;
  return (
    <Center p="sm">
      <RowButton loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage?.()}>
        {label}
      </RowButton>
    </Center>
  );
}

export function RowButton(props: { onClick(): unknown; loading?: boolean; children: ReactNode }) {
  return <Button variant="default" size="xs" {...props} />;
}

function ColumnTitle({ title, actions, sort }: Omit<Column<never>, "cell">) {
  if (actions) return <VisuallyHidden>{title}</VisuallyHidden>;
  if (!sort) return title;
  const arrows = { ascending: IconArrowUp, descending: IconArrowDown, none: IconSelector };
  const Arrow = arrows[sort.direction ?? "none"];
  return (
    <UnstyledButton onClick={sort.toggle} fz="inherit" fw="inherit" c="inherit">
      <Group gap={4} wrap="nowrap" component="span">
        {title}
        <Arrow size={14} />
      </Group>
    </UnstyledButton>
  );
}
