// Answers for a program, made up from the schemas and kept so that `pcl eval` can be given the same.

import { type Schema, type Type, findResource, resolve, target } from "./schema";

export type Wire = Record<string, unknown>;

const SIGNATURE = "4dabf18193072939515e22adb298388d";
const REFERENCE = "5cf8f73096256a8f31e491e813e4eb8e";
const DEEPEST = 4;

export class Mocks {
  readonly resources: Record<string, Wire> = {};
  readonly invokes: Record<string, Wire> = {};

  /** With `echoes`, a result repeats the arguments, and nothing else is made up. Every map has `keys`. */
  constructor(
    private readonly schemas: Schema[],
    private readonly echoes: boolean,
    private readonly keys: string[],
  ) {}

  /** The id and the outputs of a resource: its inputs, and values for the rest. */
  outputs(token: string, name: string, inputs: Wire, id: string): Wire {
    const declared = Object.entries(findResource(this.schemas, token)?.properties ?? {});
    const missing = declared.filter(([output]) => !this.echoes && inputs[output] === undefined);
    this.resources[name] ??= { ...this.object(Object.fromEntries(missing), name, 0), id };
    return { ...inputs, ...this.resources[name] };
  }

  result(token: string, args: Wire): Wire {
    const outputs = this.schemas.map((schema) => schema.functions?.[token]?.outputs).find(Boolean) ?? { properties: {} };
    const made = this.value(outputs, "result", 0);
    const isObject = resolve(this.schemas, outputs).properties !== undefined;
    this.invokes[token] = isObject ? (made as Wire) : { result: made };
    return this.echoes ? args : this.invokes[token];
  }

  private object(properties: Record<string, Type>, label: string, depth: number): Wire {
    const entries = Object.entries(depth < DEEPEST ? properties : {});
    return Object.fromEntries(entries.map(([name, type]) => [name, this.value(type, `${label}.${name}`, depth + 1)]));
  }

  private value(written: Type, label: string, depth: number): unknown {
    const type = resolve(this.schemas, written);
    const [section, token] = target(written);
    const items = (item: Type) => [0, 1, 2].map((index) => this.value(item, `${label}.${index}`, depth));
    if (section === "resources") {
      return { [SIGNATURE]: REFERENCE, urn: `urn:pulumi:dev::project::${token}::${label}`, id: `${label}-id` };
    }
    if (type.const !== undefined || type.enum) return type.const ?? type.enum?.[0].value;
    if (type.oneOf) return this.value(type.oneOf[0], label, depth);
    if (type.properties) return this.object(type.properties, label, depth);
    if (type.type === "array") return items(type.items ?? {});
    if (type.type === "object") {
      const entry = (key: string) => [key, this.value(type.additionalProperties ?? {}, `${label}.${key}`, depth)];
      return Object.fromEntries(this.keys.map(entry));
    }
    return { boolean: true, integer: 2, number: 1.5 }[type.type ?? ""] ?? label;
  }
}
