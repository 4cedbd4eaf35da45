import { pickEvenly } from "./sampling.js";
import { centroid, dot, multiply } from "./vectors.js";

const ROUNDS = 2;

/**
 * At most `count` centers that stand for the points. Points come in time order, so evenly spaced
 * ones already cover every sitting, and few rounds are needed.
 */
export function kMeans(points: readonly Float32Array[], count: number): Float32Array[] {
  let centers = pickEvenly(points, count);
  for (let round = 0; round < ROUNDS && points.length > count; round++) {
    const halfSquares = centers.map((center) => dot(center, center) / 2);
    const clusters = centers.map((): Float32Array[] => []);
    for (const point of points) {
      const products = multiply(centers, point);
      let nearest = 0;
      for (let i = 1; i < centers.length; i++) {
        if (products[i] - halfSquares[i] > products[nearest] - halfSquares[nearest]) nearest = i;
      }
      clusters[nearest].push(point);
    }
    centers = clusters.filter((cluster) => cluster.length > 0).map(centroid);
  }
  return centers;
}
