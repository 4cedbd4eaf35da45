import { notifications } from "@mantine/notifications";
import {
  keepPreviousData,
  useInfiniteQuery,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useTenantId } from "@/shell/tenant-context";
import { type Operation, request } from "./client";

export interface Page<Row> {
  nodes: Row[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** What a table or a card needs to know of a query. */
export interface Loading<Data> {
  data: Data | undefined;
  error: Error | null;
  dataUpdatedAt: number;
  refetch(): unknown;
  hasNextPage?: boolean;
  isFetchingNextPage?: boolean;
  fetchNextPage?(): unknown;
}

interface Options {
  /** Asks again this often, while the tab is visible. */
  everyMs?: number;
  /** Shows the last answer while the next loads, as when a filter changes. */
  keepShown?: boolean;
}

export function useApi<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: Variables,
  { everyMs, keepShown }: Options = {},
) {
  const tenantId = useTenantId();
  return useQuery({
    queryKey: [tenantId, operation.toString(), variables],
    queryFn: () => request(tenantId, operation, variables),
    refetchInterval: everyMs,
    placeholderData: keepShown ? keepPreviousData : undefined,
  });
}

/** The rows of as many pages as were asked for. */
export function usePages<Data, Variables extends { after?: string | null }, Row>(
  operation: Operation<Data, Variables>,
  variables: Variables,
  pageOf: (data: Data) => Page<Row> | undefined,
  { everyMs, keepShown }: Options = {},
): Loading<Row[]> {
  const tenantId = useTenantId();
  return useInfiniteQuery({
    queryKey: [tenantId, operation.toString(), variables, "pages"],
    queryFn: async ({ pageParam: after }) =>
      pageOf(await request(tenantId, operation, { ...variables, after })) ?? null,
    initialPageParam: null as string | null,
    getNextPageParam: (page) => (page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : null),
    select: ({ pages }) => pages.flatMap((page) => page?.nodes ?? []),
    refetchInterval: everyMs,
    placeholderData: keepShown ? keepPreviousData : undefined,
  });
}

/** The same query, seen as one part of its answer. */
export function partOf<Data, Part>(
  query: Loading<Data>,
  pick: (data: Data) => Part,
): Loading<Part> {
  const { data, error, dataUpdatedAt, refetch } = query;
  return { data: data && pick(data), error, dataUpdatedAt, refetch };
}

/** A mutation whose form shows its errors. Afterwards everything on the page is read again. */
export function useSubmit<Data, Variables>(operation: Operation<Data, Variables>, done?: string) {
  const tenantId = useTenantId();
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (variables: Variables) => request(tenantId, operation, variables),
    onSuccess() {
      if (done) notifications.show({ message: done, color: "green" });
      void queries.invalidateQueries();
    },
  });
}

/** The same for a button: an error shows as a notification, and the result is then null. */
export function useAction<Data, Variables>(operation: Operation<Data, Variables>, done?: string) {
  const { mutateAsync, isPending } = useSubmit(operation, done);
  return { isPending, run: (variables: Variables) => mutateAsync(variables).catch(showFailure) };
}

export function showFailure({ message }: Error): null {
  notifications.show({ title: "That did not work", message, color: "red", autoClose: 10_000 });
  return null;
}
