/** One person's try of Stillme, as a user of the tenant. */
export interface Trial {
  /** Names both the user and the device. */
  id: string;
  sessionId: string;
  token: string;
  on: "keyboard" | "phone";
}
