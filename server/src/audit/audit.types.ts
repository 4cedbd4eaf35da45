import { Field, ID, ObjectType } from "type-graphql";
import { defineEnum } from "../api/enums.js";
import { connectionOf } from "../api/paging.js";
import type { ActorKind } from "./audit.entity.js";

const ActorKindEnum = defineEnum<ActorKind>("ActorKind", "Who acted.", {
  MEMBER: "A person in the console.",
  KEY: "A secret key.",
  OPERATOR: "The operator key, or the command line.",
});

@ObjectType({ description: "An administrative action, written in the transaction that did it." })
export class AuditEntry {
  @Field(() => ID, { description: "Our id for the entry." })
  id!: string;

  @Field(() => String, { description: "The name of the operation." })
  action!: string;

  @Field(() => ActorKindEnum, { description: "The kind of actor." })
  actorKind!: ActorKind;

  @Field(() => ID, { nullable: true, description: "Our id for the member or the key." })
  actorId!: string | null;

  @Field(() => String, { description: "The member's address or the key's name." })
  actorName!: string;

  @Field(() => ID, { nullable: true, description: "The session that it concerned." })
  sessionId!: string | null;

  @Field(() => Date, { description: "When it was done." })
  occurredAt!: Date;
}

export const AuditEntryConnection = connectionOf(AuditEntry);
