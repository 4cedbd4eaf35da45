import { type Api, packSamples, type Samples } from "@stillme/schema";
import { type Endpoint, request } from "./request.js";

export const STATUS_FIELDS =
  "{state verifiedUntil sampling{batchIntervalMs sensors{feature intervalMs}}}";
export const SUBMIT = `mutation($input:SubmitSamplesInput!){submitSamples(input:$input)${STATUS_FIELDS}}`;

export function toBase64(samples: Samples): string {
  let binary = "";
  for (const byte of packSamples(samples)) binary += String.fromCharCode(byte);
  return btoa(binary);
}

export async function submit(
  endpoint: Endpoint,
  input: Api.SubmitSamplesInput,
  options?: { keepalive?: boolean },
): Promise<Api.SessionStatus> {
  return (await request<Api.Mutation>({ ...endpoint, ...options }, SUBMIT, { input }))
    .submitSamples;
}

export async function readStatus(endpoint: Endpoint): Promise<Api.SessionStatus> {
  return (await request<Api.Query>(endpoint, `{sessionStatus${STATUS_FIELDS}}`)).sessionStatus;
}
