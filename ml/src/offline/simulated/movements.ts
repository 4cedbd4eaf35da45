import type { Random } from "../random.js";

export type Vector = [x: number, y: number, z: number];
type Curve = (seconds: number) => number;

/** How a phone moves, in a frame whose z axis points up. */
export interface Movement {
  /** How the phone is held: radians about the x, y and z axes. */
  posture: Vector;
  /** Without gravity, in m/s². */
  acceleration: Curve[];
  /** In rad/s. */
  rotation: Curve[];
  /** The spread of the accelerometer's noise, in m/s². */
  noise: number;
}

/** `habit` draws what a person always does, and `today` what differs from sitting to sitting. */
type MovementOf = (habit: Random, today: Random) => Movement;

const TURN = 2 * Math.PI;
const STRIDE_HARMONICS = 9;

const walking: MovementOf = (habit, today) => {
  const strideHz = habit.between(0.78, 1.08) * (1 + today.normal(0.025));
  const [offset, drift, vigor] = [today.between(0, 1), wander(today, 0.4), wander(today, 0.6)];
  const strides: Curve = (s) => offset + strideHz * s + 0.04 * drift(s);
  const axis = (size: number): Curve => {
    const harmonics = Array.from({ length: STRIDE_HARMONICS }, (_, index) => {
      const amplitude = (size * Math.exp(habit.normal(0.6) + today.normal(0.12))) / (index + 1);
      const phase = habit.between(0, TURN) + today.normal(0.12);
      const jitter = wander(today, 1);
      return (s: number, at: number) =>
        amplitude * (1 + 0.15 * jitter(s)) * Math.sin(TURN * (index + 1) * at + phase);
    });
    return (s) => {
      const at = strides(s);
      return (1 + 0.06 * vigor(s)) * harmonics.reduce((sum, wave) => sum + wave(s, at), 0);
    };
  };
  return {
    posture: posture(habit, today, [1.1, 1.9], 0.15),
    acceleration: [1.4, 1.8, 2.4].map(axis),
    rotation: [0.9, 0.5, 0.4].map(axis),
    noise: 0.2,
  };
};

const sitting: MovementOf = (habit, today) => {
  const tremorHz = habit.between(6, 11) * (1 + today.normal(0.04));
  const axis = (size: number): Curve => {
    const [swaySize, tremorSize] = [size, size / 2].map(
      (usual) => usual * Math.exp(habit.normal(0.4) + today.normal(0.2)),
    );
    const [sway, drift] = [wander(today, 1.5), wander(today, 2)];
    const phase = habit.between(0, TURN);
    return (s) =>
      swaySize * sway(s) + tremorSize * Math.sin(TURN * tremorHz * s + phase + drift(s));
  };
  return {
    posture: posture(habit, today, [0.4, 1.1], 0.06),
    acceleration: [0.05, 0.05, 0.07].map(axis),
    rotation: [0.025, 0.025, 0.015].map(axis),
    noise: 0.02,
  };
};

const atRest = [() => 0, () => 0, () => 0];
const flat: MovementOf = () => ({
  posture: [0, 0, 0],
  acceleration: atRest,
  rotation: atRest,
  noise: 0.005,
});

export const MOVEMENTS = { walking, sitting, flat };

function posture(habit: Random, today: Random, pitch: [number, number], spread: number): Vector {
  const usual = [habit.between(...pitch), habit.between(-0.5, 0.5), habit.between(-0.5, 0.5)];
  return usual.map((angle) => angle + today.normal(spread)) as Vector;
}

/** A smooth random curve with a spread of about 1 and nothing faster than `maxHz`. */
function wander(random: Random, maxHz: number): Curve {
  const waves = Array.from({ length: 4 }, () => ({
    speed: TURN * random.between(maxHz / 20, maxHz),
    phase: random.between(0, TURN),
  }));
  return (s) => Math.SQRT1_2 * waves.reduce((sum, w) => sum + Math.sin(w.speed * s + w.phase), 0);
}
