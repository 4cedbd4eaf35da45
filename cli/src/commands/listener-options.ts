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
