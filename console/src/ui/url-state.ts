import { useSearchParams } from "next/navigation";

/** Keeps a view's choices in the address, so that the view is a link. An empty value is dropped. */
export function setParams(changes: Record<string, string>): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  history.replaceState(null, "", url);
}

export function useParam(name: string): string {
  return useSearchParams().get(name) ?? "";
}

/** One of `labels`' keys, from the address. The default is the first. */
export function useChoice<Value extends string>(
  name: string,
  labels: Record<Value, string>,
  initial?: NoInfer<Value>,
) {
  const given = useParam(name);
  const values = Object.keys(labels) as Value[];
  return {
    value: values.find((value) => value === given) ?? initial ?? (values[0] as Value),
    data: values.map((value) => ({ value, label: labels[value] })),
    onChange: (value: string | null) => setParams({ [name]: value ?? "" }),
  };
}
