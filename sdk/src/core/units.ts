export type Vector = [x: number, y: number, z: number];

const G = 9.80665;

type Axes = { x: number | null; y: number | null; z: number | null };
type Rates = { alpha: number | null; beta: number | null; gamma: number | null };

/** `accelerationIncludingGravity` to m/s² with Android's sign. Safari on iOS has the opposite one. */
export function fromWebAcceleration(axes: Axes | null, isIos: boolean): Vector | null {
  return axes && scaled([axes.x, axes.y, axes.z], isIos ? -1 : 1);
}

/** `rotationRate`, in deg/s, to rad/s. Without a gyroscope it is null, or its fields are. */
export function fromWebRotation(rates: Rates | null): Vector | null {
  return rates && scaled([rates.alpha, rates.beta, rates.gamma], Math.PI / 180);
}

/** Expo's Accelerometer, in g, to m/s² with Android's sign. */
export function fromExpoAcceleration({ x, y, z }: Axes, isIos: boolean): Vector | null {
  return scaled([x, y, z], isIos ? -G : G);
}

function scaled(values: (number | null)[], factor: number): Vector | null {
  return values.every(Number.isFinite)
    ? (values.map((value) => (value as number) * factor) as Vector)
    : null;
}
