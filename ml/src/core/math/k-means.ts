import { pickEvenly } from "./sampling.js";
import { centroid, dot, multiply } from "./vectors.js";

/**
 * At most `count` centers that stand for the points, from one round of k-means. Points come in
 * time order, so evenly spaced ones already cover every sitting.
 */
export function kMeans(points: readonly Float32Array[], count: number): Float32Array[] {
  if (points.length <= count) return points.map((point) => point.slice());
  const seeds = pickEvenly(points, count);
  const halfSquares = seeds.map((seed) => dot(seed, seed) / 2);
  const clusters = seeds.map((): Float32Array[] => []);
  for (const point of points) {
    const products = multiply(seeds, point);
    let nearest = 0;
    for (let i = 1; i < seeds.length; i++) {
      if (products[i] - halfSquares[i] > products[nearest] - halfSquares[nearest]) nearest = i;
    }
    clusters[nearest].push(point);
  }
  return clusters.filter((cluster) => cluster.length > 0).map(centroid);
}
