// The parts of a Pulumi package schema that stand-ins and mocks need.

import { readFileSync } from "node:fs";

export interface Type {
  type?: string;
  $ref?: string;
  items?: Type;
  additionalProperties?: Type;
  oneOf?: Type[];
  properties?: Record<string, Type>;
  enum?: { value: unknown }[];
  const?: unknown;
  default?: unknown;
  secret?: boolean;
  replaceOnChanges?: boolean;
  plain?: boolean;
}

export interface Resource extends Type {
  inputProperties?: Record<string, Type>;
  stateInputs?: Type;
  methods?: Record<string, string>;
  aliases?: { type?: string }[];
  isComponent?: boolean;
}

export interface Callable {
  inputs?: Type;
  outputs?: Type;
  multiArgumentInputs?: string[];
}

export interface Schema {
  name: string;
  namespace?: string;
  meta?: { moduleFormat?: string };
  provider?: Resource;
  resources?: Record<string, Resource>;
  functions?: Record<string, Callable>;
  types?: Record<string, Type>;
}

const loaded = new Map<string, Schema>();

export function load(path: string): Schema {
  const schema = loaded.get(path) ?? (JSON.parse(readFileSync(path, "utf8")) as Schema);
  loaded.set(path, schema);
  return schema;
}

export function findResource(schemas: Schema[], token: string): Resource | undefined {
  const own = (schema: Schema) =>
    token === `pulumi:providers:${schema.name}` ? schema.provider : schema.resources?.[token];
  return schemas.map(own).find(Boolean);
}

/** The section and the token that a `$ref` ends in. */
export function target(type: Type): [string | undefined, string] {
  const [, section, ...token] = (type.$ref?.split("#")[1] ?? "").split("/");
  return [section, decodeURIComponent(token.join("/"))];
}

/** The named type that `type` refers to, or else `type`. */
export function resolve(schemas: Schema[], type: Type): Type {
  const [section, token] = target(type);
  return (section === "types" && schemas.map((schema) => schema.types?.[token]).find(Boolean)) || type;
}
