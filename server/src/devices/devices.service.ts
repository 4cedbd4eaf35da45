import { v7 as newId } from "uuid";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { refreshUserErrors } from "../directory/user-errors.js";
import { ApiError } from "../errors.js";
import { ProfileRow } from "../profiles/profile.entity.js";
import { endSessionsOf } from "../sessions/end-sessions.js";
import { DeviceRow } from "./device.entity.js";

/** Finds or creates a device that may start a session, and holds it against being revoked. */
export async function admitDevice(
  tx: TenantTransaction,
  externalId: string,
  name?: string | null,
): Promise<string> {
  const [device] = await tx.query<{ id: string }>(
    `INSERT INTO devices (tenant_id, id, external_id, name, created_at) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (tenant_id, external_id) DO UPDATE SET name = coalesce($4, devices.name)
       WHERE devices.revoked_at IS NULL
     RETURNING id`,
    [tx.tenantId, newId(), externalId, name, tx.now],
  );
  if (!device) throw new ApiError("DEVICE_REVOKED", "This device was revoked.");
  return device.id;
}

export async function revokeDevice(tx: TenantTransaction, externalId: string): Promise<DeviceRow> {
  const device = await tx.manager.findOne(DeviceRow, {
    where: { externalId },
    lock: { mode: "for_no_key_update" },
  });
  if (!device) throw new ApiError("DEVICE_NOT_FOUND", "There is no device with this id.");
  if (device.revokedAt) return device;
  await tx.manager.update(DeviceRow, { id: device.id }, { revokedAt: tx.now });
  tx.emit({ type: "DEVICE_REVOKED", deviceId: device.id });
  await endSessionsOf(tx, { deviceId: device.id }, "DEVICE_REVOKED");
  const profiles = await tx.manager.findBy(ProfileRow, { deviceId: device.id });
  await refreshUserErrors(
    tx,
    profiles.map(({ id }) => id),
  );
  return { ...device, revokedAt: tx.now };
}
