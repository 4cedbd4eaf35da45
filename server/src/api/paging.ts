import { ArgsType, type ClassType, Field, Int, ObjectType } from "type-graphql";
import {
  type EntityManager,
  type FindOptionsOrder,
  type FindOptionsWhere,
  LessThan,
} from "typeorm";
import { validate as isUuid } from "uuid";
import { ApiError } from "../errors.js";
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from "../limits.js";

@ArgsType()
export class PageArgs {
  @Field(() => Int, {
    defaultValue: DEFAULT_PAGE_SIZE,
    description: `How many to return, at most ${MAX_PAGE_SIZE}.`,
  })
  first!: number;

  @Field(() => String, { nullable: true, description: "The `endCursor` of the page before." })
  after?: string | null;
}

@ObjectType({ description: "Where a page ends." })
class PageInfo {
  @Field(() => Boolean, { description: "Whether more follows." })
  hasNextPage!: boolean;

  @Field(() => String, { nullable: true, description: "Pass it as `after` for the next page." })
  endCursor!: string | null;
}

export interface Page<Node> {
  nodes: Node[];
  pageInfo: PageInfo;
}

export function connectionOf<Node extends object>(node: ClassType<Node>): ClassType<Page<Node>> {
  @ObjectType(`${node.name}Connection`, { description: `A page of ${node.name} objects.` })
  class Connection {
    @Field(() => [node], { description: "What is on this page." })
    nodes!: Node[];

    @Field(() => PageInfo, { description: "Where this page ends." })
    pageInfo!: PageInfo;
  }
  return Connection;
}

/** `read` is asked for one more than the page holds, which tells whether another follows. */
export async function readPage<Node>(
  { first, after }: PageArgs,
  read: (take: number) => Promise<Node[]>,
  cursorOf: (node: Node) => string,
): Promise<Page<Node>> {
  if (first < 1)
    throw new ApiError("BAD_USER_INPUT", "first must be 1 or more.", { field: "first" });
  if (first > MAX_PAGE_SIZE) {
    const details = { field: "first", limit: MAX_PAGE_SIZE };
    throw new ApiError(
      "PAGE_TOO_LARGE",
      `A page may hold ${MAX_PAGE_SIZE}, not ${first}.`,
      details,
    );
  }
  const found = await read(first + 1);
  const nodes = found.slice(0, first);
  const last = nodes.at(-1);
  return {
    nodes,
    pageInfo: {
      hasNextPage: found.length > first,
      endCursor: last ? cursorOf(last) : (after ?? null),
    },
  };
}

export function newestFirst<Row extends { id: string }>(
  manager: EntityManager,
  entity: new () => Row,
  page: PageArgs,
  where: FindOptionsWhere<Row> = {},
): Promise<Page<Row>> {
  const { after } = page;
  if (after != null && !isUuid(after)) {
    throw new ApiError("BAD_CURSOR", "after is not a cursor of this list.", { field: "after" });
  }
  const order = { id: "DESC" } as FindOptionsOrder<Row>;
  const rest = after ? { ...where, id: LessThan(after) } : where;
  return readPage(
    page,
    (take) => manager.find(entity, { where: rest, order, take }),
    ({ id }) => id,
  );
}
