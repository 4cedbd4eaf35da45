import { isIP } from "node:net";
import ipaddr from "ipaddr.js";

/** The only block that IANA hands out. The library calls the unassigned rest unicast too. */
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

export function isNetwork(text: string): boolean {
  return ipaddr.isValidCIDR(text) && isIP(text.split("/")[0] ?? "") !== 0;
}

/** The operator's networks may be reached by any protocol, public addresses by https, and no other. */
export function mayReach(address: string, protocol: string, allowedNetworks: string[]): boolean {
  if (!isIP(address)) return false;
  // Unwraps an IPv4 address that is written as IPv6.
  const parsed = ipaddr.process(address);
  const allowed = allowedNetworks
    .map((network) => ipaddr.parseCIDR(network))
    .some((network) => network[0].kind() === parsed.kind() && parsed.match(network));
  const isPublic =
    parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
  return allowed || (isPublic && protocol === "https:");
}

/** Whether the URL alone rules it out. What a name stands for is known only when connecting. */
export function isPlainlyRefused({ hostname, protocol }: URL, allowedNetworks: string[]): boolean {
  const host = hostname.replace(/^\[|\]$/g, "");
  if (isIP(host)) return !mayReach(host, protocol, allowedNetworks);
  return protocol !== "https:" && allowedNetworks.length === 0;
}

export const ADDRESS_RULE =
  "Webhooks go to public addresses over https, or to the networks in STILLME_WEBHOOK_NETWORKS";
