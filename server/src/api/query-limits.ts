import {
  type ASTNode,
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  type GraphQLNamedType,
  type GraphQLSchema,
  getNamedType,
  isObjectType,
  Kind,
  Lexer,
  type OperationDefinitionNode,
  type SelectionSetNode,
  Source,
  TokenKind,
  visit,
} from "graphql";
import { Extensions } from "type-graphql";
import { ApiError } from "../errors.js";
import {
  DEFAULT_PAGE_SIZE,
  MAX_PAGE_SIZE,
  MAX_QUERY_COST,
  MAX_QUERY_DEPTH,
  MAX_QUERY_NAMES,
} from "../limits.js";

/** A field that gives an object may take a query, and a scalar takes none. */
const OBJECT_COST = 10;
const INTROSPECTION_COST = 5_000;
/** These come with their page, and take no query of their own. */
const PAGE_PARTS = ["nodes", "pageInfo"];
const MAX_BRACKET_DEPTH = 64;
const OPENING = new Set([TokenKind.BRACE_L, TokenKind.BRACKET_L]);
const CLOSING = new Set([TokenKind.BRACE_R, TokenKind.BRACKET_R]);
/** Text this short cannot hold enough of anything to matter. */
const HARMLESS_LENGTH = 600;

/** Declares what a field that gives objects costs, where it does far more than a query. */
export function Cost(cost: number) {
  return Extensions({ cost });
}

/** Comes before parsing, which recurses, and validation, which is quadratic in the fields. */
export function requireModestText(query: string): void {
  if (query.length <= HARMLESS_LENGTH) return;
  const lexer = new Lexer(new Source(query));
  let names = 0;
  let depth = 0;
  for (let kind = nextKind(lexer); kind !== TokenKind.EOF; kind = nextKind(lexer)) {
    if (OPENING.has(kind) && ++depth > MAX_BRACKET_DEPTH) throw tooDeep();
    if (CLOSING.has(kind)) depth--;
    if (kind === TokenKind.NAME && ++names > MAX_QUERY_NAMES) {
      const message = `A query may have ${MAX_QUERY_NAMES} names. Pass data as variables.`;
      throw new ApiError("QUERY_TOO_COSTLY", message, { limit: MAX_QUERY_NAMES });
    }
  }
}

/** Checks the depth and cost of a valid operation. What is in a page counts once for each row. */
export function requireModestOperation(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Record<string, unknown>,
): void {
  const fragments = new Map<string, FragmentDefinitionNode>();
  for (const definition of document.definitions) {
    if (definition.kind === Kind.FRAGMENT_DEFINITION)
      fragments.set(definition.name.value, definition);
  }
  let cost = 0;
  const charge = (amount: number) => {
    cost += amount;
    if (cost <= MAX_QUERY_COST) return;
    const message = `A query may cost ${MAX_QUERY_COST}, and this one costs ${cost} or more. Ask for smaller pages or fewer fields.`;
    throw new ApiError("QUERY_TOO_COSTLY", message, { limit: MAX_QUERY_COST });
  };

  const walk = (
    set: SelectionSetNode | undefined,
    type: GraphQLNamedType,
    depth: number,
    times: number,
  ) => {
    for (const selection of set?.selections ?? []) {
      if (selection.kind !== Kind.FIELD) {
        charge(1);
        const fragment =
          selection.kind === Kind.INLINE_FRAGMENT ? selection : fragments.get(selection.name.value);
        walk(fragment?.selectionSet, type, depth, times);
        continue;
      }
      if (depth > MAX_QUERY_DEPTH) throw tooDeep();
      const field = isObjectType(type) ? type.getFields()[selection.name.value] : undefined;
      if (!selection.selectionSet) charge(times);
      else if (!field) {
        charge(INTROSPECTION_COST);
        refuseAliases(selection.selectionSet, fragments);
      } else {
        const { cost: each = OBJECT_COST } = field.extensions as { cost?: number };
        if (!PAGE_PARTS.includes(field.name)) charge(times * each);
        const paged = field.args.some(({ name }) => name === "first");
        const rows = paged ? pageSize(selection, operation, variables) : 1;
        walk(selection.selectionSet, getNamedType(field.type), depth + 1, times * rows);
      }
    }
  };
  const root = schema.getRootType(operation.operation);
  if (root) walk(operation.selectionSet, root, 1, 1);
}

/** Without aliases, the schema's size and GraphQL's own limit on depth bound an introspection. */
function refuseAliases(
  set: SelectionSetNode,
  fragments: Map<string, FragmentDefinitionNode>,
): void {
  const reached = new Set<ASTNode>([set]);
  for (const node of reached) {
    visit(node, {
      FragmentSpread: ({ name }) => void reached.add(fragments.get(name.value) ?? set),
      Field({ alias }) {
        if (alias) throw new ApiError("QUERY_TOO_COSTLY", "An introspection may not use aliases.");
      },
    });
  }
}

function pageSize(
  field: FieldNode,
  operation: OperationDefinitionNode,
  variables: Record<string, unknown>,
) {
  let value = field.arguments?.find(({ name }) => name.value === "first")?.value;
  let size: unknown;
  if (value?.kind === Kind.VARIABLE) {
    const name = value.name.value;
    size = variables[name];
    value = operation.variableDefinitions?.find(
      ({ variable }) => variable.name.value === name,
    )?.defaultValue;
  }
  size ??= value?.kind === Kind.INT ? value.value : DEFAULT_PAGE_SIZE;
  // A size out of range is refused by name when the field runs.
  return Math.min(MAX_PAGE_SIZE, Math.max(1, Number(size) || 1));
}

/** A syntax error ends the scan, and the parser reports it. */
function nextKind(lexer: Lexer): TokenKind {
  try {
    return lexer.advance().kind;
  } catch {
    return TokenKind.EOF;
  }
}

function tooDeep(): ApiError {
  const message = `A query may nest ${MAX_QUERY_DEPTH} levels deep.`;
  return new ApiError("QUERY_TOO_DEEP", message, { limit: MAX_QUERY_DEPTH });
}
