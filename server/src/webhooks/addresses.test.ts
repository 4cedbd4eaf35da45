import { expect, test } from "vitest";
import { isPlainlyRefused, mayReach } from "./addresses.js";

// Functions of text alone: nothing here opens a connection.

const PUBLIC = ["1.1.1.1", "172.32.0.1", "100.128.0.1", "2606:4700::1111", "::ffff:1.1.1.1"];
const NOT_PUBLIC = `0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.255.0.1 169.254.169.254
  172.16.0.1 172.31.255.255 192.0.0.8 192.0.2.1 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1
  255.255.255.255 :: ::1 ::7f00:1 ::ffff:127.0.0.1 ::ffff:a9fe:a9fe 64:ff9b::a00:1 2002:a00:1::
  2001::1 2001:db8::1 4000::1 fc00::1 fd00:ec2::254 fe80::1 fe80::1%eth0 fec0::1 ff02::1
  localhost 2130706433`.split(/\s+/);

test("by default only public addresses may be reached, and only over https", () => {
  const reachable = (protocol) =>
    [...PUBLIC, ...NOT_PUBLIC].filter((address) => mayReach(address, protocol, []));

  expect(reachable("https:")).toEqual(PUBLIC);
  expect(reachable("http:")).toEqual([]);
});

test("the operator's networks open those addresses and no others", () => {
  const networks = ["10.0.0.0/24", "fc00::/16"];

  const reachable = NOT_PUBLIC.filter((address) => mayReach(address, "http:", networks));

  expect(reachable).toEqual(["10.0.0.1", "fc00::1"]);
});

test.each(["2130706433", "0x7f.1", "0177.0.0.1", "127.1", "[::ffff:127.0.0.1]", "①②⑦.0.0.1"])(
  "%s is known for another spelling of a private address",
  (host) => expect(isPlainlyRefused(new URL(`https://${host}/`), [])).toBe(true),
);
