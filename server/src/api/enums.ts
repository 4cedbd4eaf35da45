import { registerEnumType } from "type-graphql";

/** Registers a GraphQL enum from its values and their descriptions. Names are the values in capitals. */
export function defineEnum<Value extends string>(
  name: string,
  description: string,
  values: Record<Value, string>,
): Record<string, Value> {
  const members: Record<string, Value> = {};
  const valuesConfig: Record<string, { description: string }> = {};
  for (const value of Object.keys(values) as Value[]) {
    members[value.toUpperCase()] = value;
    valuesConfig[value.toUpperCase()] = { description: values[value] };
  }
  registerEnumType(members, { name, description, valuesConfig });
  return members;
}
