/** The names under which bytes are sealed. They are part of the stored format. */
export const placeOf = {
  tenantKey: (tenantId: string) => `tenant-key/${tenantId}`,
  totpSecret: (memberId: string) => `totp-secret/${memberId}`,
  batch: (sessionId: string, stream: string, sequence: number) =>
    `batch/${sessionId}/${sequence}/${stream}`,
  tail: (sessionId: string, stream: string) => `tail/${sessionId}/${stream}`,
  networkTail: (sessionId: string, stream: string, family: string) =>
    `network-tail/${sessionId}/${family}/${stream}`,
  vouched: (profileId: string, id: string) => `vouched/${profileId}/${id}`,
  parameters: (versionId: string) => `parameters/${versionId}`,
  webhookSecret: (endpointId: string) => `webhook-secret/${endpointId}`,
  backupFrame: (backupId: string, number: number) => `backup/${backupId}/${number}`,
};
