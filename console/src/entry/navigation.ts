/** What follows the # in a one-time link. */
export const linkToken = () => location.hash.slice(1);

/** Loads the console afresh, which drops the link from the history and anything of another member. */
export function enterConsole(): void {
  const next = new URL(new URLSearchParams(location.search).get("next") ?? "/", location.origin);
  location.replace(next.origin === location.origin ? next.href : "/");
}
