import { Field, Float, InputType, Int } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { Base64Scalar } from "./base64-scalar.js";

export const EntrySourceEnum = defineEnum(
  "EntrySource",
  "How text got into a field without being typed. It gives no evidence.",
  {
    pasted: "It was pasted or dropped.",
    autofilled: "The browser or a password manager filled it in.",
  },
);

@InputType({
  description:
    "Motion samples, as columns of equal length. Leave out a sensor that the phone lacks.",
})
export class MotionInput {
  @Field(() => [Float], { description: "Times in ms, on the stream's clock." })
  t!: number[];

  @Field(() => [Float], { description: "Acceleration along x, in m/s² with gravity." })
  ax!: number[];

  @Field(() => [Float], { description: "Acceleration along y, in m/s² with gravity." })
  ay!: number[];

  @Field(() => [Float], { description: "Acceleration along z, in m/s² with gravity." })
  az!: number[];

  @Field(() => [Float], { nullable: "itemsAndList", description: "Rotation about x, in rad/s." })
  gx?: (number | null)[] | null;

  @Field(() => [Float], { nullable: "itemsAndList", description: "Rotation about y, in rad/s." })
  gy?: (number | null)[] | null;

  @Field(() => [Float], { nullable: "itemsAndList", description: "Rotation about z, in rad/s." })
  gz?: (number | null)[] | null;

  @Field(() => [Float], {
    nullable: "itemsAndList",
    description: "The magnetic field along x, in µT.",
  })
  mx?: (number | null)[] | null;

  @Field(() => [Float], {
    nullable: "itemsAndList",
    description: "The magnetic field along y, in µT.",
  })
  my?: (number | null)[] | null;

  @Field(() => [Float], {
    nullable: "itemsAndList",
    description: "The magnetic field along z, in µT.",
  })
  mz?: (number | null)[] | null;
}

export const TouchPhaseEnum = defineEnum("TouchPhase", "What a finger did.", {
  DOWN: "It touched the screen.",
  MOVE: "It moved.",
  UP: "It left the screen.",
});

@InputType({ description: "Touch points, as columns of equal length. Null is a missing value." })
export class TouchInput {
  @Field(() => Float, { description: "In the unit of x." })
  screenWidth!: number;

  @Field(() => Float, { description: "In the unit of y." })
  screenHeight!: number;

  @Field(() => [Float], { description: "Times in ms, on the stream's clock." })
  t!: number[];

  @Field(() => [Int], { description: "Which finger." })
  pointer!: number[];

  @Field(() => [TouchPhaseEnum], { description: "What the finger did." })
  phase!: ("DOWN" | "MOVE" | "UP")[];

  @Field(() => [Float], {
    nullable: "itemsAndList",
    description: "For swipes alone: the positions of taps would spell out a PIN.",
  })
  x?: (number | null)[] | null;

  @Field(() => [Float], { nullable: "itemsAndList", description: "For swipes alone." })
  y?: (number | null)[] | null;

  @Field(() => [Float], {
    nullable: "itemsAndList",
    description: "From the center of what was touched.",
  })
  offsetX?: (number | null)[] | null;

  @Field(() => [Float], {
    nullable: "itemsAndList",
    description: "From the center of what was touched.",
  })
  offsetY?: (number | null)[] | null;

  @Field(() => [Float], { nullable: "itemsAndList", description: "In the device's own scale." })
  pressure?: (number | null)[] | null;

  @Field(() => [Float], { nullable: "itemsAndList", description: "In the device's own scale." })
  size?: (number | null)[] | null;

  @Field(() => [Float], { nullable: "itemsAndList", description: "The long axis of the contact." })
  major?: (number | null)[] | null;

  @Field(() => [Float], { nullable: "itemsAndList", description: "The short axis of the contact." })
  minor?: (number | null)[] | null;
}

@InputType({
  description: "The timing of one filling of one field, and never which keys were pressed.",
})
export class KeyEntryInput {
  @Field(() => String, { description: "The app's name for the field." })
  field!: string;

  @Field(() => Boolean, {
    description: "Whether the text is the same every time, as a password is.",
  })
  fixed!: boolean;

  @Field(() => [Float], { description: "When each key went down, in ms on the stream's clock." })
  t!: number[];

  @Field(() => [Float], {
    nullable: "itemsAndList",
    description: "How long it stayed down, in ms.",
  })
  hold?: (number | null)[] | null;

  @Field(() => [Float], { nullable: "itemsAndList", description: "From the key's center." })
  offsetX?: (number | null)[] | null;

  @Field(() => [Float], { nullable: "itemsAndList", description: "From the key's center." })
  offsetY?: (number | null)[] | null;

  @Field(() => [Float], { nullable: "itemsAndList", description: "In the device's own scale." })
  pressure?: (number | null)[] | null;

  @Field(() => [Float], { nullable: "itemsAndList", description: "In the device's own scale." })
  size?: (number | null)[] | null;

  @Field(() => EntrySourceEnum, { nullable: true, description: "Leave it out for typed text." })
  source?: "pasted" | "autofilled" | null;
}

@InputType({ description: "One feature of the surroundings." })
export class ContextColumnInput {
  @Field(() => String, { description: "As `group.name`, such as `light.lux`." })
  name!: string;

  @Field(() => [Float], {
    nullable: "items",
    description: "One for each time. Null is a missing value.",
  })
  values!: (number | null)[];
}

@InputType({
  description:
    "Readings of the surroundings: features or salted hashes, never coordinates or names.",
})
export class ContextInput {
  @Field(() => [Float], { description: "Times in ms, on the stream's clock." })
  t!: number[];

  @Field(() => [ContextColumnInput], { description: "The features." })
  columns!: ContextColumnInput[];
}

@InputType({ description: "One batch, as plain columns or packed." })
export class SubmitSamplesInput {
  @Field(() => Int, { description: "Numbers the batch within its stream, rising from 0 or 1." })
  sequence!: number;

  @Field(() => String, {
    nullable: true,
    description: "Names a tab or a run of the app, with a clock and a sequence of its own.",
  })
  stream?: string | null;

  @Field(() => Float, {
    nullable: true,
    description: "The stream's clock at sending, which tells how old the samples are.",
  })
  sentAt?: number | null;

  @Field(() => MotionInput, { nullable: true, description: "Motion, as columns." })
  motion?: MotionInput | null;

  @Field(() => TouchInput, { nullable: true, description: "Touch, as columns." })
  touch?: TouchInput | null;

  @Field(() => [KeyEntryInput], { nullable: true, description: "Typing, as columns." })
  keys?: KeyEntryInput[] | null;

  @Field(() => ContextInput, { nullable: true, description: "Context readings, as columns." })
  context?: ContextInput | null;

  @Field(() => Base64Scalar, {
    nullable: true,
    description: "All of the above in the packed format.",
  })
  packed?: Uint8Array | null;
}
