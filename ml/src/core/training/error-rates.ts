/** The rate at which false rejections equal false acceptances. Higher scores mean the owner. */
export function equalErrorRate(genuine: ArrayLike<number>, impostor: ArrayLike<number>): number {
  const owners = Float64Array.from(genuine).sort();
  const others = Float64Array.from(impostor).sort();
  let rejectedOwners = 0;
  let rejectedOthers = 0;
  let frr = 0;
  let far = 1;
  while (rejectedOwners < owners.length && rejectedOthers < others.length) {
    // Tied scores cross the threshold together.
    const threshold = Math.min(owners[rejectedOwners], others[rejectedOthers]);
    if (Number.isNaN(threshold)) break;
    while (owners[rejectedOwners] === threshold) rejectedOwners++;
    while (others[rejectedOthers] === threshold) rejectedOthers++;
    const nextFrr = rejectedOwners / owners.length;
    const nextFar = 1 - rejectedOthers / others.length;
    if (nextFrr >= nextFar) {
      return frr + ((nextFrr - frr) * (far - frr)) / (far - frr + nextFrr - nextFar);
    }
    frr = nextFrr;
    far = nextFar;
  }
  return Number.NaN;
}
