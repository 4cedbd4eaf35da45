import { Field, ID, Int, ObjectType } from "type-graphql";

@ObjectType({ description: "A process that trains models, for all tenants." })
export class Worker {
  @Field(() => ID, { description: "New at each start." })
  id!: string;

  @Field(() => String, { nullable: true, description: "Its machine. Only the operator sees it." })
  host!: string | null;

  @Field(() => Int, { description: "How many models it trains at once." })
  threads!: number;

  @Field(() => String, {
    nullable: true,
    description: "Where its networks run. Null until a tenant's family needs one.",
  })
  backend!: string | null;

  @Field(() => String, { nullable: true, description: "The processor behind that backend." })
  device!: string | null;

  @Field(() => Date, { description: "When it started." })
  startedAt!: Date;
}

@ObjectType({ description: "The tenant's training that is due or running." })
export class TrainingBacklog {
  @Field(() => Int, { description: "Profiles that await new models." })
  profiles!: number;

  @Field(() => Int, { description: "Shared spaces that are being built." })
  sharedSpaces!: number;

  @Field(() => Int, { description: "Minor detectors that are being trained." })
  minorDetectors!: number;
}
