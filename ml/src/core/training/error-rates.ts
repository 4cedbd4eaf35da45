/** The shares of impostors' trials accepted and of owners' rejected, at one threshold. */
export interface OperatingPoint {
  far: number;
  frr: number;
}

/** Every operating point, from accepting all to rejecting all. Higher scores mean the owner. */
export function detCurve(
  genuine: ArrayLike<number>,
  impostor: ArrayLike<number>,
): OperatingPoint[] {
  const owners = Float64Array.from(genuine).sort();
  const others = Float64Array.from(impostor).sort();
  const curve = [{ far: 1, frr: 0 }];
  let rejectedOwners = 0;
  let rejectedOthers = 0;
  while (rejectedOwners < owners.length || rejectedOthers < others.length) {
    // Tied scores cross the threshold together.
    const threshold = Math.min(
      owners[rejectedOwners] ?? Infinity,
      others[rejectedOthers] ?? Infinity,
    );
    if (Number.isNaN(threshold)) break;
    while (owners[rejectedOwners] === threshold) rejectedOwners++;
    while (others[rejectedOthers] === threshold) rejectedOthers++;
    curve.push({
      far: (others.length - rejectedOthers) / others.length,
      frr: rejectedOwners / owners.length,
    });
  }
  return curve;
}

/** The rate at which false rejections equal false acceptances. NaN without trials of both kinds. */
export function equalErrorRate(genuine: ArrayLike<number>, impostor: ArrayLike<number>): number {
  const curve = detCurve(genuine, impostor);
  const crossing = curve.findIndex(({ far, frr }) => frr >= far);
  if (crossing < 0) return Number.NaN;
  const { far, frr } = curve[crossing - 1];
  const next = curve[crossing];
  return frr + ((next.frr - frr) * (far - frr)) / (far - frr + next.frr - next.far);
}
