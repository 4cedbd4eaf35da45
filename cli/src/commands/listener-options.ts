import { Option } from "commander";
import { wholeNumber } from "../options.js";

export function portOption(flag: string, variable: string, description: string): Option {
  return new Option(`${flag} <n>`, description).env(variable).argParser(wholeNumber(0, 65_535));
}

export function hostOption(): Option {
  return new Option("--host <address>", "the address to listen on")
    .env("STILLME_HOST")
    .default("127.0.0.1");
}

export function monitorOption(): Option {
  return portOption("--monitor-port", "STILLME_MONITOR_PORT", "a port for metrics and probes");
}

export function mainPortOption(): Option {
  return portOption("--port", "PORT", "the port; 0 takes a free one").default(4000);
}

export function lanOption(): Option {
  return new Option("--lan [port]", "let phones on the local network use Try it, over HTTPS")
    .preset("4443")
    .argParser(wholeNumber(0, 65_535));
}
