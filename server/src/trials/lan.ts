import { networkInterfaces } from "node:os";

/** This machine's IPv4 addresses on its networks. Those of home and office routers come first. */
export function lanAddresses(): string[] {
  const isUsual = (address: string) => Number(address.startsWith("192.168."));
  return Object.values(networkInterfaces())
    .flatMap((addresses = []) => addresses)
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => address)
    .sort((a, b) => isUsual(b) - isUsual(a));
}

/** A certificate that lives in memory alone, so a phone's trust in it ends with the process. */
export async function signOwnCertificate(
  addresses: string[],
): Promise<{ key: string; cert: string }> {
  const { generate } = await import("selfsigned");
  const { private: key, cert } = await generate([{ name: "commonName", value: "Stillme" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [
      { name: "extKeyUsage", serverAuth: true },
      {
        name: "subjectAltName",
        altNames: ["127.0.0.1", ...addresses].map((ip) => ({ type: 7, ip })),
      },
    ],
  });
  return { key, cert };
}
