import { InvalidArgumentError, Option } from "commander";

/** A commander parser for whole numbers in a range. */
export function wholeNumber(min: number, max = Infinity): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= min && value <= max) return value;
    const range = max === Infinity ? `of ${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Expected a whole number ${range}.`);
  };
}

export function jsonOption(): Option {
  return new Option("--json", "print one JSON object");
}

export const DEFAULT_DATA_FOLDER = ".stillme";

export function dataOption(): Option {
  return new Option("--data <dir>", "the folder of the embedded database and its master key")
    .env("STILLME_DATA")
    .default(DEFAULT_DATA_FOLDER);
}

export function urlOption(): Option {
  return new Option("--url <url>", "the server")
    .env("STILLME_URL")
    .default("http://127.0.0.1:4000");
}

export function keyOption(): Option {
  return new Option("--key <key>", "a tenant's secret key")
    .env("STILLME_KEY")
    .makeOptionMandatory();
}
