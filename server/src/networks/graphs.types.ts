import type { GraphKind } from "@stillme/ml/core";
import { Field, Int, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { Base64Scalar } from "../ingest/base64-scalar.js";

export const GRAPH_DESCRIPTIONS: Record<GraphKind, string> = {
  KEYSTROKE:
    "One key or tap, from down to up. From the top: 8 bands of the finger, 4 each of acceleration, rotation and orientation, and 20 summary rows.",
  INTERVAL:
    "The step from one key or tap to the next. From the top: 16 rows of times, pressure, size and aim, and 5 each of acceleration, rotation and orientation.",
  SLIDE:
    "One swipe, from down to up. From the top: 8 bands of the finger, 4 each of acceleration, rotation and orientation, and 20 summary rows.",
};

const GraphKindEnum = defineEnum<GraphKind>("GraphKind", "What a graph shows.", GRAPH_DESCRIPTIONS);

@ObjectType({
  description:
    "One of MCBG's pictures of how a person presses. Each row is a number in binary. It holds no key, and no position of a key or a tap.",
})
export class Graph {
  @Field(() => GraphKindEnum, { description: "What it shows." })
  kind!: GraphKind;

  @Field(() => Int, { description: "In pixels: 40, or 24 for an interval." })
  width!: number;

  @Field(() => Int, { description: "In pixels: 300, 31 for an interval, or 1,700 for a slide." })
  height!: number;

  @Field(() => Base64Scalar, {
    description: "Row by row, one bit a pixel, the most significant first. 1 is black.",
  })
  bits!: string;

  @Field(() => String, { description: "How to read it, as a caption." })
  description!: string;
}
