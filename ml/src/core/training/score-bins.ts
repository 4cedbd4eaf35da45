const BINS = 20;

export interface ScoreBin {
  score: number;
  genuine: number;
  impostor: number;
}

/** Each side's share of trials in equal ranges, from the lowest score to the highest. */
export function binScores(genuine: number[], impostor: number[]): ScoreBin[] {
  const all = [...genuine, ...impostor].sort((a, b) => a - b);
  const width = (all[all.length - 1] - all[0]) / BINS || 1;
  const binOf = (score: number) => Math.min(BINS - 1, Math.floor((score - all[0]) / width));
  const shareIn = (bin: number, scores: number[]) =>
    scores.filter((score) => binOf(score) === bin).length / scores.length;
  return Array.from({ length: BINS }, (_, bin) => ({
    score: all[0] + (bin + 0.5) * width,
    genuine: shareIn(bin, genuine),
    impostor: shareIn(bin, impostor),
  }));
}
