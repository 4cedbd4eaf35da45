import type { DataSet } from "./data-set.js";

/** The data set with only each person's first recordings enrolling, and all later ones as tests. */
export function enrollingFirst({ people }: DataSet, count: number): DataSet {
  return {
    people: people.map(({ id, recordings }) => ({
      id,
      recordings: recordings.map((recording, index) => ({
        ...recording,
        role: index < count ? "enroll" : "test",
      })),
    })),
  };
}
