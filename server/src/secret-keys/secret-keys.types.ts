import { Field, ID, ObjectType } from "type-graphql";
import { connectionOf } from "../api/paging.js";
import { type Scope, ScopeEnum } from "../api/scopes.js";

@ObjectType({ description: "A key for the tenant's backend." })
export class SecretKey {
  @Field(() => ID, { description: "Our id for the key." })
  id!: string;

  @Field(() => String, { description: "What the key is for." })
  name!: string;

  @Field(() => [ScopeEnum], { description: "What it may do." })
  scopes!: Scope[];

  @Field(() => String, { description: "Its last characters, to tell keys apart." })
  hint!: string;

  @Field(() => Date, { description: "When it was created." })
  createdAt!: Date;

  @Field(() => Date, { nullable: true, description: "When it was revoked, if it was." })
  revokedAt!: Date | null;
}

export const SecretKeyConnection = connectionOf(SecretKey);

@ObjectType({ description: "A key that was just created." })
export class NewSecretKey {
  @Field(() => SecretKey, { description: "The key's record." })
  key!: SecretKey;

  @Field(() => String, { description: "Shown this once: only its hash is kept." })
  secret!: string;
}
