import type { Random } from "../random.js";

/** One sitting of a simulated person. */
export interface Sitting {
  /** Any number names a person, with habits of their own. */
  person: number;
  /** Another sitting of the same person, which differs a little. */
  take?: number;
  /** When it begins, in ms. It changes no value: only `take` gives new samples. */
  start?: number;
}

/** How far a sitting strays from a habit, beside how far people differ. */
const DAILY_SHARE = 0.2;

/** Makes traits: each call of one draws a value around the person's usual one of today. */
export function traitOf(habit: Random, today: Random) {
  const plus = (usual: number, amongPeople: number, eachTime: number) => {
    const own = usual + habit.normal(amongPeople) + today.normal(DAILY_SHARE * amongPeople);
    return () => own + today.normal(eachTime);
  };
  const times = (usual: number, amongPeople: number, eachTime: number) => {
    const logarithm = plus(Math.log(usual), amongPeople, eachTime);
    return () => Math.exp(logarithm());
  };
  return { plus, times };
}
